#include "core/explain/weighing.h"

#include "core/allocate/pinned.h"
#include "core/base/phrases.h"
#include "core/machine/names.h"

#include <fmt/format.h>

#include <algorithm>

namespace toroscope {
namespace {

std::string heldText(const Weighing& weighing, PartId part) {
    const std::string name = partPhrase(weighing.machine(), part);
    if (const RunningJob* holder = weighing.occupancy.holderOf(part))
        return name + " held by job " + (*weighing.setup->workload)[holder->job].name;
    return name +
           (weighing.occupancy.down().contains(part) ? " is down" : " is reserved for the head");
}

/// Names one part for each holder, since a job that blocks often blocks many.
std::string blockedText(const Weighing& weighing, const std::vector<PartId>& parts) {
    constexpr std::size_t kNamed = 2;
    std::vector<std::string> clauses;
    std::vector<const RunningJob*> named;
    for (const PartId part : parts) {
        const RunningJob* holder = weighing.occupancy.holderOf(part);
        if (clauses.size() == kNamed || std::ranges::count(named, holder) > 0) continue;
        named.push_back(holder);
        clauses.push_back(heldText(weighing, part));
    }
    if (parts.size() > clauses.size())
        clauses.push_back(fmt::format("{} more in the way", parts.size() - clauses.size()));
    return fmt::format("{}", fmt::join(clauses, "; "));
}

std::string scoreText(const Weighing& weighing, const Candidate& candidate) {
    const bool byLinks = weighing.trace.score == Trace::Score::Links;
    const int leaves = volumeOf(candidate.freeBox);
    if (candidate.verdict == Verdict::Chosen) {
        if (weighing.request().pinned) return "the place that the job is pinned to";
        if (weighing.trace.score == Trace::Score::None)
            return "the first that is free and can be wired";
        return byLinks ? fmt::format("the fewest links: {}", candidate.links)
                       : fmt::format("leaves the largest free box: {}", counted(leaves, "unit"));
    }
    const Candidate& best = *weighing.chosen();
    if (candidate.verdict == Verdict::Tied) {
        return std::string("as good as the best, but ") + (candidate.sides() == best.sides()
                                                               ? "further from the origin"
                                                               : "in a later orientation");
    }
    if (byLinks) {
        const int more = candidate.links - best.links;
        return fmt::format("{} more link{} than the best", more, more == 1 ? "" : "s");
    }
    if (leaves == volumeOf(best.freeBox))
        return fmt::format("also leaves a box of {}, but its next-largest boxes are smaller",
                           leaves);
    return fmt::format("leaves a box of only {}, against {}", leaves, volumeOf(best.freeBox));
}

} // namespace

Weighing::Weighing(RunSetupPtr runSetup, JobId asking, Occupancy state, PlacementPtr reserved)
    : setup(std::move(runSetup)), job(asking), occupancy(std::move(state)),
      keptOff(std::move(reserved)), available(occupancy.available()) {
    if (keptOff) available.remove(keptOff->parts);
    answer = setup->allocator->propose({available, request()}, &trace);
}

const Candidate* Weighing::chosen() const {
    const auto found = std::ranges::find(trace.candidates, Verdict::Chosen, &Candidate::verdict);
    return found == trace.candidates.end() ? nullptr : &*found;
}

std::optional<Placement> Weighing::wire(const Candidate& candidate, const PartSet& parts) const {
    const Request& asked = request();
    return asked.pinned ? placeAt(machine(), parts, *asked.pinned, asked.topology)
                        : placeOn(machine(), parts, candidate.sets, asked.topology);
}

CandidateStory storyOf(const Weighing& weighing, const Candidate& candidate) {
    const Machine& machine = weighing.machine();
    CandidateStory story;
    if (candidate.serves()) {
        story.ghost = weighing.wire(candidate, weighing.available).value();
        if (volumeOf(candidate.freeBox) > 0)
            story.freeBox = outlineOf(machine, candidate.freeBox, Topology::Mesh);
        story.why = scoreText(weighing, candidate);
        return story;
    }

    const Obstacles obstacles(weighing.occupancy, weighing.keptOff);
    story.ghost = outlineOf(machine, candidate.sets, weighing.request().topology);
    const auto wires = [&](const PartSet& parts) {
        return weighing.wire(candidate, parts).has_value();
    };
    if (candidate.verdict == Verdict::UnitsTaken) {
        story.blockers = obstacles.holding(story.ghost.parts);
    } else if (wires(machine.allParts())) {
        auto [blockers, cleared] = obstacles.clear(machine.allParts(), wires);
        story.blockers = std::move(blockers);
        story.ghost = weighing.wire(candidate, cleared).value();
    } else {
        story.why = "even on an empty machine, the links cannot join these within " +
                    counted(machine.maxHops(), "hop");
        return story;
    }
    story.blockingParts = weighing.available.missing(story.ghost.parts).ids();
    story.why = blockedText(weighing, story.blockingParts);
    return story;
}

std::string positionsText(const PositionSets& sets) {
    std::string text;
    for (int axis = 0; axis < kAxes; ++axis) {
        text += fmt::format("{}{}", axis > 0 ? ", " : "", axisName(axis));
        for (unsigned rest = sets[axis]; rest != 0;) {
            const int first = std::countr_zero(rest);
            const int length = std::countr_one(rest >> first);
            text += length > 1 ? fmt::format(" {}-{}", first, first + length - 1)
                               : fmt::format(" {}", first);
            rest &= ~0U << (first + length);
        }
    }
    return text;
}

std::string sidesText(const Sides& sides) {
    return dimsText({sides.begin(), sides.end()}, "×");
}

std::optional<Placement> anyValidPlacement(const RunSetup& setup, const Question& question) {
    return makeAllocator("fewest-links", setup.allocatorContext)->propose(question, nullptr);
}

SecondOpinion secondOpinion(const Weighing& weighing, std::string_view allocatorName) {
    const Question question{weighing.available, weighing.request()};
    SecondOpinion opinion{
        makeAllocator(allocatorName, weighing.setup->allocatorContext)->propose(question, nullptr)};
    if (!opinion.placement) {
        opinion.missesAPlacement = anyValidPlacement(*weighing.setup, question).has_value();
        opinion.text = fmt::format("{} refuses{}.", allocatorName,
                                   opinion.missesAPlacement ? ", although a valid placement exists"
                                                            : ": no valid placement exists");
    } else if (opinion.placement == weighing.answer) {
        opinion.text = fmt::format("{} gives the same answer.", allocatorName);
    } else {
        opinion.text = fmt::format("{} would take {}, with {}.", allocatorName,
                                   positionsText(setsOf(opinion.placement->order)),
                                   counted(opinion.placement->linkCount(), "link"));
    }
    return opinion;
}

} // namespace toroscope
