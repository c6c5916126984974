#include "core/scenario/what_if_targets.h"

#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/machine/switched/lines.h"
#include "core/scenario/part_event.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace toroscope {
namespace {

constexpr std::size_t kMostTargets = 20'000;

struct TargetKind {
    std::string name;
    std::function<std::vector<std::string>()> targets;
};

std::vector<std::string> namesOfParts(const Machine& machine, std::string_view noun) {
    std::vector<std::string> names;
    for (const PartId part : machine.allParts().ids())
        if (machine.partNoun(part) == noun) names.push_back(machine.partName(part));
    return names;
}

/// Stops once there are more than can be asked about.
std::vector<std::string> namesOfGroups(const Machine& machine, std::string_view noun) {
    std::vector<std::string> names;
    PartSet named = machine.noParts();
    for (PartId unit = 0; unit < machine.unitCount() && names.size() <= kMostTargets;
         unit += machine.unitsPerHost()) {
        if (named.contains(unit)) continue;
        for (const PartGroup& group : machine.groupsAround(unit)) {
            if (group.noun != noun) continue;
            named.add(group.parts);
            names.push_back(group.name);
        }
    }
    return names;
}

/// "each-host", "each-cube": for each sort of group that the first unit is in.
void addKindsOfGroup(std::vector<TargetKind>& kinds, const Machine& machine) {
    for (const PartGroup& group : machine.groupsAround(0)) {
        std::string name = fmt::format("each-{}", group.noun);
        std::ranges::replace(name, ' ', '-');
        if (std::ranges::count(kinds, name, &TargetKind::name) == 0)
            kinds.push_back(
                {name, [&machine, noun = group.noun] { return namesOfGroups(machine, noun); }});
    }
}

/// "each-link", "each-switch": for each sort of part that is no unit.
void addKindsOfLink(std::vector<TargetKind>& kinds, const Machine& machine) {
    std::set<std::string_view> nouns;
    for (const PartId part : machine.allParts().ids())
        if (!machine.isUnit(part)) nouns.insert(machine.partNoun(part));
    for (const std::string_view noun : nouns)
        kinds.push_back({fmt::format("each-{}", noun),
                         [&machine, noun] { return namesOfParts(machine, noun); }});
}

std::vector<std::string> namesOfPlanes(const Machine& machine, const std::vector<int>& axes) {
    std::vector<std::string> names;
    for (const int axis : axes)
        for (int position = 0; position < machine.dims()[axis]; ++position)
            names.push_back(planeName(axis, position));
    return names;
}

std::vector<std::string> namesOfLines(const Lines& lines, const std::vector<int>& axes) {
    std::vector<std::string> names;
    for (const int axis : axes)
        for (const LineId line : lines.along(axis))
            names.push_back(lineName(line));
    return names;
}

std::vector<TargetKind> kindsOfTarget(const Machine& machine, Action action) {
    const bool links = actsOnLinks(action);
    if (links && !machine.linksCanFail()) return {};
    std::vector<TargetKind> kinds;
    std::vector<int> axes;
    for (int axis = 0; machine.hasTopology() && axis < std::ssize(machine.dims()); ++axis)
        if (machine.dims()[axis] > 1) axes.push_back(axis);
    if (axes.size() > 1) {
        for (const int axis : axes)
            kinds.push_back({fmt::format("each-{}-plane", axisName(axis)),
                             [&machine, axis] { return namesOfPlanes(machine, {axis}); }});
        kinds.push_back({"each-plane", [&machine, axes] { return namesOfPlanes(machine, axes); }});
        if (const Lines* lines = machine.lines())
            kinds.push_back({"each-line", [=] { return namesOfLines(*lines, axes); }});
    }
    if (links) {
        addKindsOfLink(kinds, machine);
    } else {
        addKindsOfGroup(kinds, machine);
        kinds.push_back(
            {"each-unit", [&machine] { return namesOfParts(machine, machine.unitNoun()); }});
    }
    return kinds;
}

} // namespace

std::vector<std::string> targetKinds(const Machine& machine, Action action) {
    std::vector<std::string> names;
    for (const TargetKind& kind : kindsOfTarget(machine, action))
        names.push_back(kind.name);
    return names;
}

bool canHappenWhenever(Action action) {
    return entryOf(action).takesDuration;
}

std::vector<TimedEvent> eventsOnTargets(const RunSetup& setup, Event model,
                                        std::span<const std::string> targets) {
    const std::vector<TargetKind> kinds = kindsOfTarget(*setup.machine, model.action);
    std::vector<std::string> names;
    for (const std::string& target : targets) {
        const std::string word = lowerCase(trimmed(target));
        if (word.starts_with("each-") && !kinds.empty()) {
            const TargetKind& kind = kinds[blaming(model.origin, [&] {
                return indexOfName("kind of target", word, kinds, &TargetKind::name);
            })];
            std::ranges::move(kind.targets(), std::back_inserter(names));
        } else {
            names.push_back(target);
        }
        if (names.size() > kMostTargets)
            throw InputError(model.origin,
                             fmt::format("that makes {} targets, and the limit is {}",
                                         withCommas(std::ssize(names)), withCommas(kMostTargets)));
    }
    std::vector<TimedEvent> events;
    std::set<std::string_view> seen;
    for (const std::string& name : names) {
        if (!seen.insert(name).second) continue;
        model.target = name;
        events.push_back(timedEventOf(model, setup));
    }
    return events;
}

} // namespace toroscope
