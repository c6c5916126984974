#include "core/whatif/comparison.h"

#include "core/allocate/pinned.h"
#include "core/explain/job_life.h"
#include "core/explain/weighing.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace toroscope {
namespace {

std::vector<Fate> fatesIn(const History& history) {
    const std::size_t jobs = history.setup()->workload->jobs.size();
    std::vector<Fate> fates(jobs);
    std::vector<Time> waitingSince(jobs, kNever);
    const auto stopWaiting = [&](std::size_t job, Time time) {
        if (waitingSince[job] != kNever) fates[job].waited += time - waitingSince[job];
        waitingSince[job] = kNever;
    };
    for (std::size_t index = 0; index < history.steps().size(); ++index) {
        const Step& step = history.steps()[index];
        if (!step.isAboutJob()) continue;
        const std::size_t job = indexOf(step.job);
        Fate& fate = fates[job];
        stopWaiting(job, step.time);
        if (step.kind == StepKind::Arrive || step.kind == StepKind::Stop)
            waitingSince[job] = step.time;
        if (step.kind == StepKind::Start) fate.firstStart = std::min(fate.firstStart, step.time);
        if (step.kind == StepKind::Finish) fate.finish = step.time;
        fate.stops += step.kind == StepKind::Stop ? 1 : 0;
        fate.killed |= step.kind == StepKind::Kill;
    }
    for (std::size_t job = 0; job < jobs; ++job) {
        fates[job].job = static_cast<JobId>(job);
        stopWaiting(job, history.knownUntil());
    }
    return fates;
}

/// A failure or a kill, told apart from others by when it came and what it was aimed at.
using Blow = std::pair<Time, std::vector<PartId>>;

std::optional<Blow> blowOf(const Step& step) {
    if (step.kind == StepKind::Kill && !step.parts)
        return Blow{step.time, {-1 - static_cast<PartId>(step.job)}};
    if (!step.parts || step.kind == StepKind::Repair) return std::nullopt;
    return Blow{step.time, step.parts->ids()};
}

/// The steps of `run` that deal a blow that `other` was spared, as far as both go.
std::vector<const Step*> ownBlows(const History& run, const History& other) {
    std::set<Blow> shared;
    for (std::size_t index = 0; index < other.steps().size(); ++index)
        if (auto blow = blowOf(other.steps()[index])) shared.insert(std::move(*blow));
    const bool sameDraws = run.setup()->failures == other.setup()->failures;
    std::vector<const Step*> own;
    for (std::size_t index = 0; index < run.steps().size(); ++index) {
        const Step& step = run.steps()[index];
        const auto blow = blowOf(step);
        // The other run would have met the same random failure, had it lasted.
        if (!blow || (sameDraws && step.event < 0 && step.time > other.knownUntil())) continue;
        if (!shared.contains(*blow)) own.push_back(&step);
    }
    return own;
}

std::size_t nextDecisive(const History& history, std::size_t index) {
    const auto decisive = [](StepKind kind) {
        return kind == StepKind::Start || kind == StepKind::Stop || kind == StepKind::Kill ||
               kind == StepKind::End;
    };
    while (!decisive(history.steps()[index].kind))
        ++index;
    return index;
}

bool sameOutcome(const RunSetup& a, const Step& inA, const RunSetup& b, const Step& inB) {
    if (inA.kind != inB.kind) return false;
    if (inA.kind == StepKind::End) return true;
    if (inA.time != inB.time || (*a.workload)[inA.job].name != (*b.workload)[inB.job].name)
        return false;
    if (inA.kind != StepKind::Start) return true;
    // Links have no counterpart on another network, nor units on another shape of machine.
    if (*a.machine == *b.machine) return *inA.placement == *inB.placement;
    return a.machine->dims() != b.machine->dims() ||
           inA.placement->units() == inB.placement->units();
}

std::string outcomeText(const RunSetup& setup, const Step& step, Time time) {
    if (step.time > time || step.kind == StepKind::End) return "nothing more starts then";
    std::string text = stepText(setup, step);
    if (step.kind == StepKind::Start && setup.machine->isSwitched())
        text += " at " + positionsText(setsOf(step.placement->order));
    return text;
}

std::optional<Parting> partingOf(const History& a, const History& b) {
    for (std::size_t atA = 0, atB = 0;; ++atA, ++atB) {
        atA = nextDecisive(a, atA);
        atB = nextDecisive(b, atB);
        const Step& inA = a.steps()[atA];
        const Step& inB = b.steps()[atB];
        if (sameOutcome(*a.setup(), inA, *b.setup(), inB)) {
            if (inA.kind == StepKind::End) return std::nullopt;
            continue;
        }
        const auto timeOf = [](const Step& step) {
            return step.kind == StepKind::End ? kNever : step.time;
        };
        const Time time = std::min(timeOf(inA), timeOf(inB));
        const std::string textA = outcomeText(*a.setup(), inA, time);
        const std::string textB = outcomeText(*b.setup(), inB, time);
        return Parting{timeOf(inA) == time ? a.after(atA + 1) : Moment{a.at(time).step, time},
                       timeOf(inB) == time ? b.after(atB + 1) : Moment{b.at(time).step, time},
                       textA == textB ? fmt::format("In both, {}, but wired differently.", textA)
                                      : fmt::format("In A, {}. In B, {}.", textA, textB)};
    }
}

double utilizationBetween(const History& history, Time from, Time until) {
    if (until <= from) return 0;
    double unitSeconds = 0;
    const StepLog& steps = history.steps();
    for (std::size_t index = std::max<std::size_t>(history.at(from).step, 1); index < steps.size();
         ++index) {
        const Time begin = std::max(steps[index - 1].time, from);
        if (begin >= until) break;
        unitSeconds +=
            steps[index].before.held() * toSeconds(std::min(steps[index].time, until) - begin);
    }
    return unitSeconds / (toSeconds(until - from) * history.setup()->machine->unitCount());
}

std::vector<bool> victimsAmong(const std::vector<const Step*>& blows, const History& run,
                               Time until) {
    std::vector<bool> hit(run.setup()->workload->jobs.size());
    for (const Step* blow : blows)
        if (blow->isAboutJob() && blow->time <= until) hit[indexOf(blow->job)] = true;
    return hit;
}

void addChange(Comparison& comparison, const JobChange& change) {
    const bool inHorizon = std::min(change.a.firstStart, change.b.firstStart) <= comparison.until;
    if (!change.victim && (change.a.finish == change.b.finish || !inHorizon)) return;
    auto& total = change.victim                       ? comparison.victims
                  : change.b.finish > change.a.finish ? comparison.later
                                                      : comparison.earlier;
    ++total.jobs;
    total.delay += toSeconds(change.delay().value_or(Time::zero()));
    comparison.changes.push_back(change);
}

} // namespace

std::optional<Time> JobChange::delay() const {
    if (a.finish == kNever || b.finish == kNever) return std::nullopt;
    return b.finish - a.finish;
}

Comparison compareRuns(const History& a, const History& b, std::optional<Time> horizon) {
    Comparison comparison{a.ending().value(), b.ending().value(), partingOf(a, b)};
    const auto blowsA = ownBlows(a, b);
    const auto blowsB = ownBlows(b, a);
    if (comparison.parting) comparison.from = comparison.parting->inA.time;
    for (const auto* blows : {&blowsA, &blowsB})
        if (!blows->empty()) comparison.from = std::min(comparison.from, blows->front()->time);
    if (comparison.from != kNever) {
        const Time end = std::max(a.knownUntil(), b.knownUntil());
        comparison.until = horizon ? std::min(comparison.from + *horizon, end) : end;
        comparison.utilizationInHorizonA = utilizationBetween(a, comparison.from, comparison.until);
        comparison.utilizationInHorizonB = utilizationBetween(b, comparison.from, comparison.until);
    }

    const auto hitInA = victimsAmong(blowsA, a, comparison.until);
    const auto hitInB = victimsAmong(blowsB, b, comparison.until);
    const auto fatesA = fatesIn(a);
    const auto fatesB = fatesIn(b);
    std::unordered_map<std::string_view, std::vector<std::size_t>> unmatchedB;
    for (std::size_t job = fatesB.size(); job-- > 0;)
        unmatchedB[b.setup()->workload->jobs[job].name].push_back(job);
    comparison.unmatchedJobs = static_cast<int>(fatesA.size() + fatesB.size());
    for (std::size_t job = 0; job < fatesA.size(); ++job) {
        auto& twins = unmatchedB[a.setup()->workload->jobs[job].name];
        if (twins.empty()) continue;
        addChange(comparison,
                  {fatesA[job], fatesB[twins.back()], hitInA[job] || hitInB[twins.back()]});
        twins.pop_back();
        comparison.unmatchedJobs -= 2;
    }
    std::ranges::stable_sort(comparison.changes, std::greater{}, &JobChange::extraWait);
    return comparison;
}

} // namespace toroscope
