#include "core/analysis/blame/patterns.h"

#include "core/base/cancelled.h"
#include "core/base/number_ranges.h"
#include "core/machine/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace toroscope {
namespace {

/// Positions along an axis make a pattern when what could be avoided there is this much of all that
/// is left of a shape's charge, and an hour there costs this many times an hour elsewhere.
constexpr double kLeastShare = 0.25;
constexpr double kLeastContrast = 2;

/// Where a box is: its positions along each axis. A job with no shape has no axes, and nor
/// has one on a machine of groups, whose units are not numbered by coordinates.
using Extent = std::vector<std::vector<int>>;
/// Positions on the axes that matter.
using PlaceRule = std::map<int, std::vector<int>>;
using ShapeKey = std::tuple<int, Dims, Topology>;

Extent extentOf(const Machine& machine, const Request& request, const Placement& placement) {
    Extent extent;
    if (request.shape.empty() || !machine.groups().empty()) return extent;
    if (machine.lines()) {
        for (const Order& order : placement.order)
            std::ranges::sort(extent.emplace_back(order.begin(), order.end()));
        return extent;
    }
    const std::vector<PartId> units = placement.units();
    int stride = 1;
    for (const int side : machine.dims()) {
        std::vector<bool> isHeld(side);
        for (const PartId unit : units)
            isHeld[unit / stride % side] = true;
        std::vector<int>& positions = extent.emplace_back();
        for (int position = 0; position < side; ++position)
            if (isHeld[position]) positions.push_back(position);
        stride *= side;
    }
    return extent;
}

Dims sidesOfExtent(const Extent& extent) {
    Dims sides;
    for (const auto& positions : extent)
        sides.push_back(static_cast<int>(positions.size()));
    return sides;
}

/// The axes that the box does not fill.
PlaceRule ruleOf(const Machine& machine, const Extent& extent) {
    PlaceRule rule;
    for (int axis = 0; axis < std::ssize(extent); ++axis)
        if (std::ssize(extent[axis]) < machine.dims()[axis]) rule[axis] = extent[axis];
    return rule;
}

bool follows(const Extent& extent, const PlaceRule& rule) {
    return std::ranges::all_of(rule, [&](const auto& on) {
        return on.first < std::ssize(extent) && extent[on.first] == on.second;
    });
}

std::string ruleText(const PlaceRule& rule) {
    std::vector<std::string> axes;
    for (const auto& [axis, positions] : rule)
        axes.push_back(fmt::format("{} {}", axisName(axis), nodeRanges(positions)));
    return fmt::format("{}", fmt::join(axes, ", "));
}

/// All the starts of one shape at one place.
struct Site {
    double unitHours = 0;
    double avoidable = 0;
    double secondsHeld = 0;
    int placed = 0;
    std::vector<std::size_t> decisions;
};
using Sites = std::map<Extent, Site>;
using SiteList = std::vector<const Sites::value_type*>;

/// For the shapes that are charged at all.
std::map<ShapeKey, Sites> sitesOf(const Blame& blame, BlamedClass idle,
                                  const std::stop_token& stop) {
    const Workload& workload = *blame.setup().workload;
    const auto keyOf = [](const Request& request) {
        return ShapeKey{request.units, request.shape, request.topology};
    };
    std::map<ShapeKey, Sites> shapes;
    std::map<std::size_t, std::size_t> chargedAtStep;
    for (std::size_t index = 0; index < blame.decisions.size(); ++index) {
        const BlamedDecision& decision = blame.decisions[index];
        if (decision.charge.of(idle) <= 0) continue;
        chargedAtStep[decision.step] = index;
        shapes[keyOf(workload.requestOf(blame.startOf(decision).job))];
    }

    const StepLog& steps = blame.history.steps();
    std::map<JobId, std::pair<Site*, Time>> running;
    for (std::size_t index = 0; !shapes.empty() && index < steps.size(); ++index) {
        throwIfStopped(stop);
        const Step& step = steps[index];
        if (step.releases()) {
            if (const auto ended = running.extract(step.job))
                ended.mapped().first->secondsHeld += toSeconds(step.time - ended.mapped().second);
        }
        if (step.kind != StepKind::Start) continue;
        const Request& request = workload.requestOf(step.job);
        const auto shape = shapes.find(keyOf(request));
        if (shape == shapes.end()) continue;
        Site& site = shape->second[extentOf(*blame.setup().machine, request, *step.placement)];
        ++site.placed;
        running[step.job] = {&site, step.time};
        if (const auto charged = chargedAtStep.find(index); charged != chargedAtStep.end()) {
            site.decisions.push_back(charged->second);
            site.unitHours += blame.decisions[charged->second].charge.of(idle);
            site.avoidable += blame.decisions[charged->second].avoidable.of(idle);
        }
    }
    for (const auto& [job, since] : running)
        since.first->secondsHeld += toSeconds(steps.back().time - since.second);
    return shapes;
}

SiteList listOf(const Sites& sites) {
    SiteList list;
    for (const auto& site : sites)
        list.push_back(&site);
    return list;
}

/// Moves out of `sites` those that follow the rule.
SiteList takeSites(SiteList& sites, const PlaceRule& rule) {
    const auto taken = std::ranges::stable_partition(
        sites, [&](const auto* site) { return !follows(site->first, rule); });
    SiteList list(taken.begin(), taken.end());
    sites.erase(taken.begin(), taken.end());
    return list;
}

double unitHoursOf(const SiteList& sites) {
    double unitHours = 0;
    for (const auto* site : sites)
        unitHours += site->second.unitHours;
    return unitHours;
}

/// The positions on one axis that cost most beyond what their share of the time would, if any
/// stand out. Positions that all the sites have pass too: there is no time elsewhere.
std::optional<PlaceRule::value_type> tellingAxis(const Machine& machine, const SiteList& sites,
                                                 const PlaceRule& known) {
    Site all;
    std::map<std::pair<int, std::vector<int>>, Site> byPositions;
    for (const auto* each : sites) {
        const auto add = [&](Site& sum) {
            sum.unitHours += each->second.unitHours;
            sum.avoidable += each->second.avoidable;
            sum.secondsHeld += each->second.secondsHeld;
        };
        add(all);
        for (const auto& [axis, positions] : ruleOf(machine, each->first))
            if (!known.contains(axis)) add(byPositions[{axis, positions}]);
    }
    std::optional<PlaceRule::value_type> best;
    double mostExcess = 0;
    for (const auto& [where, here] : byPositions) {
        if (here.avoidable < kLeastShare * all.unitHours) continue;
        const double excess = here.unitHours - all.unitHours * here.secondsHeld / all.secondsHeld;
        const bool standsOut = here.unitHours * (all.secondsHeld - here.secondsHeld) >=
                               kLeastContrast * (all.unitHours - here.unitHours) * here.secondsHeld;
        if (standsOut && (!best || excess > mostExcess)) {
            best.emplace(where);
            mostExcess = excess;
        }
    }
    return best;
}

/// Narrows down, an axis at a time, to where the charge is. Empty if it is spread evenly.
PlaceRule costliestPlace(const Machine& machine, SiteList sites) {
    PlaceRule rule;
    while (auto axis = tellingAxis(machine, sites, rule)) {
        rule.insert(std::move(*axis));
        sites = takeSites(sites, rule);
    }
    return rule;
}

/// "8×8×4 tori"; with the longest side first, where they are turned in different ways.
std::string shapeName(const Machine& machine, const ShapeKey& key, const SiteList& sites) {
    const auto& [units, shape, topology] = key;
    if (shape.empty()) return fmt::format("{}-{} jobs", units, machine.unitNoun());
    std::set<Dims> ways;
    for (const auto* site : sites)
        if (site->second.unitHours > 0 && !site->first.empty())
            ways.insert(sidesOfExtent(site->first));
    const char* noun = machine.sharesLinks()           ? "boxes"
                       : topology == Topology::Twisted ? "twisted tori"
                       : topology == Topology::Torus   ? "tori"
                                                       : "meshes";
    return fmt::format("{} {}", dimsText(ways.size() == 1 ? *ways.begin() : shape, "×"), noun);
}

/// Says where the better places are, by the axes on which they moved, if enough of them agree.
void addAdvice(BlamePattern& pattern, const Blame& blame, BlamedClass idle) {
    const Machine& machine = *blame.setup().machine;
    std::map<PlaceRule, double> moves;
    double advised = 0;
    for (const std::size_t index : pattern.decisions) {
        const BlamedDecision& decision = blame.decisions[index];
        if (!decision.head.better) continue;
        const Step& start = blame.startOf(decision);
        const Request& request = blame.setup().workload->requestOf(start.job);
        const Extent chosen = extentOf(machine, request, *start.placement);
        PlaceRule move =
            ruleOf(machine, extentOf(machine, request, decision.head.better->placement));
        std::erase_if(move, [&](const auto& on) { return chosen[on.first] == on.second; });
        ++pattern.withBetter;
        moves[move] += decision.charge.of(idle);
        advised += decision.charge.of(idle);
    }
    const auto usual = std::ranges::max_element(moves, {}, [](auto& move) { return move.second; });
    if (usual != moves.end() && usual->second >= advised / 2 &&
        advised >= kLeastShare * pattern.unitHours)
        pattern.betterAt = ruleText(usual->first);
}

BlamePattern patternAt(const SiteList& sites, const Blame& blame, BlamedClass idle) {
    BlamePattern pattern{.unitHours = unitHoursOf(sites)};
    for (const auto* site : sites) {
        const auto& decisions = site->second.decisions;
        pattern.decisions.insert(pattern.decisions.end(), decisions.begin(), decisions.end());
        pattern.placed += site->second.placed;
    }
    std::ranges::sort(pattern.decisions, {}, [&](std::size_t index) {
        return std::pair(-blame.decisions[index].charge.of(idle), index);
    });
    addAdvice(pattern, blame, idle);
    return pattern;
}

void addOutagePatterns(std::vector<BlamePattern>& patterns, const Blame& blame, BlamedClass idle,
                       const Blame* other) {
    for (std::size_t index = 0; index < blame.outages.size(); ++index) {
        const BlamedOutage& outage = blame.outages[index];
        if (outage.charge.of(idle) <= 0) continue;
        patterns.push_back({.kind = BlamePattern::Kind::Outage,
                            .name = outage.name + " down",
                            .unitHours = outage.charge.of(idle),
                            .outage = index});
        if (other == nullptr) continue;
        const auto twin = std::ranges::find(other->outages, outage.name, &BlamedOutage::name);
        patterns.back().unitHoursInOther = twin == other->outages.end() ? 0 : twin->charge.of(idle);
    }
    if (blame.refused.of(idle) <= 0) return;
    patterns.push_back({.kind = BlamePattern::Kind::Refusals,
                        .name = "jobs that the allocator refused, with nothing in their way",
                        .unitHours = blame.refused.of(idle)});
    if (other != nullptr) patterns.back().unitHoursInOther = other->refused.of(idle);
}

} // namespace

std::vector<BlamePattern> patternsOf(const Blame& blame, BlamedClass idle, const Blame* other,
                                     const std::stop_token& stop) {
    const Machine& machine = *blame.setup().machine;
    std::map<ShapeKey, Sites> otherShapes;
    if (other != nullptr) otherShapes = sitesOf(*other, idle, stop);

    std::vector<BlamePattern> patterns;
    for (const auto& [shape, sites] : sitesOf(blame, idle, stop)) {
        SiteList left = listOf(sites);
        SiteList leftInOther = listOf(otherShapes[shape]);
        for (bool isFirst = true; unitHoursOf(left) > 0; isFirst = false) {
            throwIfStopped(stop);
            const PlaceRule rule = costliestPlace(machine, left);
            const SiteList taken = takeSites(left, rule);
            BlamePattern& pattern = patterns.emplace_back(patternAt(taken, blame, idle));
            pattern.name =
                shapeName(machine, shape, taken) + (!rule.empty() ? " at " + ruleText(rule)
                                                    : isFirst     ? " anywhere"
                                                                  : " elsewhere");
            if (other != nullptr)
                pattern.unitHoursInOther = unitHoursOf(takeSites(leftInOther, rule));
        }
    }
    addOutagePatterns(patterns, blame, idle, other);
    std::ranges::stable_sort(patterns, std::greater{}, &BlamePattern::excess);
    return patterns;
}

std::string shortPlaceText(const RunSetup& setup, JobId job, const Placement& placement) {
    const Machine& machine = *setup.machine;
    const PlaceRule rule =
        ruleOf(machine, extentOf(machine, setup.workload->requestOf(job), placement));
    return rule.empty() ? machine.placeText(placement) : ruleText(rule);
}

} // namespace toroscope
