#include "core/analysis/explain/weighing.h"

#include "core/analysis/explain/candidate_groups.h"
#include "core/analysis/explain/refusal.h"
#include "core/analysis/explain/same_links.h"
#include "core/base/number_ranges.h"
#include "core/base/phrases.h"
#include "core/engine/simulation.h"
#include "core/machine/grid/spread.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/machine/switched/lines.h"
#include "core/machine/switched/placing.h"
#include "core/workload/shapes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

std::string heldText(const Weighing& weighing, PartId part) {
    const std::string name = partPhrase(weighing.machine(), part);
    if (const RunningJob* holder = weighing.occupancy().holderOf(part))
        return name + " held by job " + (*weighing.setup->workload)[holder->job].name;
    if (weighing.occupancy().down().contains(part)) return name + " is down";
    return name + (weighing.closed.contains(part)
                       ? " is due for maintenance before the job would end"
                       : " is reserved");
}

/// Names one part for each holder, since a job that blocks often blocks many.
std::string blockedText(const Weighing& weighing, const std::vector<PartId>& parts) {
    constexpr std::size_t kNamed = 2;
    std::vector<std::string> clauses;
    std::vector<const RunningJob*> named;
    for (const PartId part : parts) {
        const RunningJob* holder = weighing.occupancy().holderOf(part);
        if (clauses.size() == kNamed || std::ranges::count(named, holder) > 0) continue;
        named.push_back(holder);
        clauses.push_back(heldText(weighing, part));
    }
    if (parts.size() > clauses.size())
        clauses.push_back(fmt::format("{} more in the way", parts.size() - clauses.size()));
    return fmt::format("{}", fmt::join(clauses, "; "));
}

std::string ownScoreText(const Weighing& weighing, const Candidate& candidate) {
    const Trace& trace = weighing.trace;
    const auto note = trace.notes.find(&candidate - trace.candidates.data());
    if (note != trace.notes.end()) return note->second;
    if (!std::isfinite(candidate.score))
        return "it would serve, but the allocator gave it no score";
    const Candidate* best = weighing.chosen();
    std::string score = "scores " + scoreFigure(trace, candidate);
    if (best == nullptr) return score;
    if (best == &candidate) return "the allocator's choice, which " + score;
    return score + ", against " + scoreFigure(trace, *best);
}

std::string scoreText(const Weighing& weighing, const Candidate& candidate) {
    if (weighing.trace.score == Trace::Score::Own) return ownScoreText(weighing, candidate);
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

/// Where jobs are not wired, allocators round a size each in their own way.
Request requestPutTo(const Weighing& weighing, std::string_view allocatorName) {
    const RunSetup& setup = *weighing.setup;
    if (setup.machine->wiresJobs() || setup.machine->roundsNeeds() ||
        allocatorName == setup.allocatorName)
        return weighing.request();
    const int size = (*setup.workload)[weighing.job].size;
    const Sizing sizing = sizingFor(allocatorName, setup.allocatorContext);
    if (!sizing.boxes) return {sizing.roundUp(size)};
    const Dims shape = Shapes(setup.machine->dims(), ShapeBias::Cubic).forSize(size);
    return {volumeOf(shape), shape};
}

/// ", in 3 blocks against 2"
std::string spanOpinionText(const Weighing& weighing, const Placement& placement) {
    const Machine& machine = weighing.machine();
    // A job with a shape spans as many wherever it goes.
    if (machine.groups().empty() || !weighing.request().shape.empty()) return {};
    return fmt::format(
        ", in {}{}", countedAs(machine.spanOf(placement), machine.groups().front().noun),
        weighing.answer ? fmt::format(" against {}", machine.spanOf(*weighing.answer)) : "");
}

std::string gridOpinionText(const Grid& grid, const Weighing& weighing,
                            std::string_view allocatorName, const Placement& placement) {
    const auto distanceIn = [&](const Placement& held) {
        const int size = (*weighing.setup->workload)[weighing.job].size;
        const std::vector<PartId> nodes = held.ranks();
        return meanPairwiseDistance(grid, std::span(nodes).first(size));
    };
    return fmt::format(
        "{} would take {}, at a mean distance of {:.2f} hops{}.", allocatorName,
        someRanges("node", placement.units()), distanceIn(placement),
        weighing.answer ? fmt::format(" against {:.2f}", distanceIn(*weighing.answer)) : "");
}

} // namespace

Weighing::Weighing(const Simulation& state, JobId asking, Time time, PlacementPtr reserved)
    : setup(state.setup()), job(asking), waiting(*state.findWaiting(asking)),
      before(std::make_shared<const Simulation>(state)), outlook(before->outlookAt(time)),
      keptOff(std::move(reserved)), available(before->situationAt(time).offeredTo(waiting)) {
    PartSet open = machine().allParts();
    before->maintenance().close(open, time, waiting.estimate);
    closed = open.missing(machine().allParts().firstWords(machine().unitWords()));
    if (keptOff) available.remove(keptOff->parts);
    answer = setup->allocator->propose(question(), &trace);
}

const Occupancy& Weighing::occupancy() const {
    return before->occupancy();
}

const Candidate* Weighing::chosen() const {
    const auto found = std::ranges::find(trace.candidates, Verdict::Chosen, &Candidate::verdict);
    return found == trace.candidates.end() ? nullptr : &*found;
}

std::optional<Placement> Weighing::wire(const Candidate& candidate, const PartSet& parts) const {
    const Request& asked = request();
    return asked.pinned ? machine().placeAt(parts, *asked.pinned, asked.topology)
                        : placeOn(machine(), parts, candidate.sets, asked.topology);
}

std::string placeText(const Weighing& weighing, const Candidate& candidate) {
    if (volumeOf(candidate.sets) > 0) return positionsText(candidate.sets);
    const Trace& trace = weighing.trace;
    return weighing.machine().placeText(trace.placements.at(&candidate - trace.candidates.data()));
}

CandidateStory storyOf(const Weighing& weighing, const Candidate& candidate) {
    const Machine& machine = weighing.machine();
    const Trace& trace = weighing.trace;
    const auto index = static_cast<std::size_t>(&candidate - trace.candidates.data());
    const auto given = trace.placements.find(index);
    const bool isGiven = given != trace.placements.end();
    CandidateStory story;
    story.place = placeText(weighing, candidate);
    if (candidate.serves()) {
        story.ghost =
            isGiven ? given->second : weighing.wire(candidate, weighing.available).value();
        if (volumeOf(candidate.freeBox) > 0)
            story.freeBox = outlineOf(machine, candidate.freeBox, Topology::Mesh);
        story.why = scoreText(weighing, candidate);
        return story;
    }

    const Obstacles obstacles(weighing.occupancy(), weighing.keptOff, weighing.closed);
    story.ghost =
        isGiven ? given->second : outlineOf(machine, candidate.sets, weighing.request().topology);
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
                    machine.lines()->rules().hopLimitText(weighing.request().topology);
    }
    story.blockingParts = weighing.available.missing(story.ghost.parts).ids();
    if (story.why.empty()) story.why = blockedText(weighing, story.blockingParts);
    if (lacksSameLinks(weighing, candidate))
        story.why += "; each of its lines could be wired by itself, but line-wiring makes them use "
                     "the same links";
    if (const auto note = trace.notes.find(index); note != trace.notes.end())
        story.why += " (" + note->second + ")";
    return story;
}

std::optional<Placement> anyValidPlacement(const RunSetup& setup, const Question& question) {
    return setup.machine->kind().makeAnyFit(setup.allocatorContext)->propose(question, nullptr);
}

SecondOpinion secondOpinion(const Weighing& weighing, std::string_view allocatorName) {
    const Request request = requestPutTo(weighing, allocatorName);
    const Question asked = weighing.question();
    const Question question{asked.available, request,        asked.job,     asked.attempt,
                            asked.purpose,   asked.estimate, asked.keptOff, asked.outlook};
    const AllocatorPtr allocator = makeAllocator(allocatorName, weighing.setup->allocatorContext);
    const Machine& machine = weighing.machine();
    SecondOpinion opinion{allocator->propose(question, nullptr)};
    if (!opinion.placement) {
        opinion.missesAPlacement = anyValidPlacement(*weighing.setup, question).has_value();
        opinion.text = fmt::format("{} refuses{}.", allocatorName,
                                   opinion.missesAPlacement ? ", although a valid placement exists"
                                                            : ": no valid placement exists");
        if (const std::string own = refusalOf(*allocator, weighing.setup->machine, question);
            !own.empty() && !machine.sharesLinks())
            opinion.text = fmt::format("{} refuses. {}", allocatorName, own);
    } else if (opinion.placement == weighing.answer) {
        opinion.text = fmt::format("{} gives the same answer.", allocatorName);
    } else if (const Grid* grid = weighing.machine().grid()) {
        opinion.text = gridOpinionText(*grid, weighing, allocatorName, *opinion.placement);
    } else if (!machine.lines()) {
        opinion.text =
            fmt::format("{} would take {}{}.", allocatorName, machine.placeText(*opinion.placement),
                        spanOpinionText(weighing, *opinion.placement));
    } else {
        opinion.text = fmt::format("{} would take {}, with {}.", allocatorName,
                                   weighing.machine().placeText(*opinion.placement),
                                   counted(opinion.placement->linkCount(), "link"));
    }
    return opinion;
}

} // namespace toroscope
