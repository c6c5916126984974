#include "core/analysis/whatif/comparison.h"

#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/weighing.h"
#include "core/engine/logged_run.h"
#include "core/engine/simulation.h"
#include "core/engine/timeline.h"

#include <fmt/core.h>

#include <algorithm>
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
        if (step.queuesJob()) waitingSince[job] = step.time;
        if (step.kind == StepKind::Start) fate.firstStart = std::min(fate.firstStart, step.time);
        if (step.undoesStart) fate.firstStart = kNever;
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

/// Whether one and the same failure does the same harm in both.
bool failAlike(const RunSetup& run, const RunSetup& other) {
    return *run.machine == *other.machine && run.failures.onFailure == other.failures.onFailure &&
           run.failures.checkpointInterval == other.failures.checkpointInterval &&
           run.failures.restartTime == other.failures.restartTime;
}

bool sharesEvent(const RunSetup& run, const TimedEvent& event, const RunSetup& other) {
    const auto isTwin = [&](const TimedEvent& twin) {
        if (twin.action != event.action) return false;
        if (event.action == Action::Defragment) return true;
        if (actsOnJob(event.action))
            return (*other.workload)[twin.job].name == (*run.workload)[event.job].name;
        return twin.parts == event.parts && twin.duration == event.duration &&
               twin.announced == event.announced && failAlike(run, other);
    };
    return std::ranges::any_of(
        std::ranges::equal_range(other.events, event.at, {}, &TimedEvent::at), isTwin);
}

bool sharesRandomFailure(const RunSetup& run, const Step& step, const RunSetup& other) {
    const bool ofUnit = run.machine->isUnit(step.parts->last()) && !step.ofCutOff;
    const auto rate = ofUnit ? &FailureModel::unitRate : &FailureModel::linkRate;
    return run.failures.*rate == other.failures.*rate && run.failures.seed == other.failures.seed &&
           run.failures.repairTime == other.failures.repairTime && run.start() == other.start() &&
           failAlike(run, other);
}

/// The steps of `run` that come of a failure, drain, repair or kill that `other` lacks. The setups
/// tell, and not the steps: a cause that both have may hit a job in only one, as a knock-on.
std::vector<std::size_t> ownBlows(const History& run, const RunSetup& other) {
    const RunSetup& setup = *run.setup();
    std::vector<std::size_t> own;
    for (std::size_t index = 0; index < run.steps().size(); ++index) {
        const Step& step = run.steps()[index];
        if ((!step.parts && step.kind != StepKind::Kill) || step.timesOut()) continue;
        const bool shared = step.event >= 0 ? sharesEvent(setup, setup.events[step.event], other)
                                            : step.kind == StepKind::Repair ||
                                                  sharesRandomFailure(setup, step, other);
        if (!shared) own.push_back(index);
    }
    return own;
}

std::size_t nextDecisive(const History& history, std::size_t index) {
    const auto decisive = [](StepKind kind) {
        return kind == StepKind::Start || kind == StepKind::Stop || kind == StepKind::Kill ||
               kind == StepKind::Preempt || kind == StepKind::Lift || kind == StepKind::Finish ||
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

std::string outcomeText(const RunSetup& setup, const Step& step) {
    std::string text = stepText(setup, step);
    if (step.kind != StepKind::Start) return text;
    const Machine& machine = *setup.machine;
    if (machine.wiresJobs() || !machine.groups().empty())
        text += (machine.wiresJobs() ? " at " : " on ") + machine.placeText(*step.placement);
    return text;
}

Parting partingAt(const History& a, std::size_t atA, const History& b, std::size_t atB) {
    const auto timeOf = [](const Step& step) {
        return step.kind == StepKind::End ? kNever : step.time;
    };
    const Time timeA = timeOf(a.steps()[atA]);
    const Time timeB = timeOf(b.steps()[atB]);
    const std::string textA = outcomeText(*a.setup(), a.steps()[atA]);
    const std::string textB = outcomeText(*b.setup(), b.steps()[atB]);
    if (timeA < timeB)
        return {a.after(atA + 1), {b.at(timeA).step, timeA}, fmt::format("In A only, {}.", textA)};
    if (timeB < timeA)
        return {{a.at(timeB).step, timeB}, b.after(atB + 1), fmt::format("In B only, {}.", textB)};
    const bool wired = a.setup()->machine->wiresJobs() ||
                       (a.steps()[atA].placement && a.steps()[atA].placement->linkCount() > 0);
    const char* how = wired ? "wired differently" : "on different nodes";
    return {a.after(atA + 1), b.after(atB + 1),
            textA == textB ? fmt::format("In both, {}, but {}.", textA, how)
                           : fmt::format("In A, {}. In B, {}.", textA, textB)};
}

std::optional<Parting> partingOf(const History& a, const History& b) {
    for (std::size_t atA = 0, atB = 0;; ++atA, ++atB) {
        atA = nextDecisive(a, atA);
        atB = nextDecisive(b, atB);
        if (!sameOutcome(*a.setup(), a.steps()[atA], *b.setup(), b.steps()[atB]))
            return partingAt(a, atA, b, atB);
        if (a.steps()[atA].kind == StepKind::End) return std::nullopt;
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
        unitSeconds += (steps[index].before.held() - steps[index].before.moving) *
                       toSeconds(std::min(steps[index].time, until) - begin);
    }
    return unitSeconds / (toSeconds(until - from) * history.setup()->machine->unitCount());
}

/// By job; kNever for those that none of the blows hits.
std::vector<Time> firstHits(const std::vector<std::size_t>& blows, const History& run) {
    std::vector<Time> hits(run.setup()->workload->jobs.size(), kNever);
    for (const std::size_t index : blows)
        if (const Step& blow = run.steps()[index]; blow.isAboutJob())
            hits[indexOf(blow.job)] = std::min(hits[indexOf(blow.job)], blow.time);
    return hits;
}

double unitHoursLostTo(const std::vector<std::size_t>& blows, const History& run, Time until) {
    if (blows.empty() || run.ending()->lostUnitHours == 0) return 0;
    Simulation state = run.stateAfter(blows.front());
    const auto lostAfter = [&](std::size_t steps) {
        while (state.stepsTaken() < steps)
            state.step();
        return state.summaryAt(state.now()).lostUnitHours;
    };
    double lost = 0;
    for (const std::size_t index : blows) {
        if (!run.steps()[index].isAboutJob() || run.steps()[index].time > until) continue;
        lost -= lostAfter(index);
        lost += lostAfter(index + 1);
    }
    return lost;
}

void addChange(Comparison& comparison, const Fate& a, const Fate& b, Time hit) {
    const JobChange change{a, b, hit != kNever};
    if (std::min({a.firstStart, b.firstStart, hit}) > comparison.until) return;
    if (!change.victim && a.finish == b.finish) return;
    auto& total = change.victim      ? comparison.victims
                  : change.isLater() ? comparison.later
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
    const auto blowsA = ownBlows(a, *b.setup());
    const auto blowsB = ownBlows(b, *a.setup());
    comparison.horizon = horizon;
    comparison.caveat = takeoverCaveat(*a.setup(), *b.setup());
    comparison.setupA = a.setup();
    comparison.setupB = b.setup();
    comparison.failuresDiffer = !blowsA.empty() || !blowsB.empty();
    if (comparison.parting) comparison.from = comparison.parting->inA.time;
    Time firstBlow = kNever;
    bool isWindow = false;
    for (const auto& [blows, run] : {std::pair(&blowsA, &a), std::pair(&blowsB, &b)}) {
        if (blows->empty() || run->steps()[blows->front()].time >= firstBlow) continue;
        const Step& blow = run->steps()[blows->front()];
        firstBlow = blow.time;
        isWindow =
            blow.event >= 0 && run->setup()->events[blow.event].action == Action::Maintenance;
    }
    comparison.from = std::min(comparison.from, firstBlow);
    if (isWindow && firstDifference(*a.setup(), *b.setup()) != Time::min())
        comparison.notice = firstBlow - comparison.from;
    if (comparison.from != kNever) {
        const Time begin = comparison.from + comparison.notice;
        const Time end = std::max(a.knownUntil(), b.knownUntil());
        comparison.until = begin + std::min(horizon.value_or(kNever), end - begin);
        comparison.utilizationInHorizonA = utilizationBetween(a, comparison.from, comparison.until);
        comparison.utilizationInHorizonB = utilizationBetween(b, comparison.from, comparison.until);
    }

    comparison.victimsLostUnitHours =
        unitHoursLostTo(blowsB, b, comparison.until) - unitHoursLostTo(blowsA, a, comparison.until);
    const auto hitInA = firstHits(blowsA, a);
    const auto hitInB = firstHits(blowsB, b);
    const auto fatesA = fatesIn(a);
    const auto fatesB = fatesIn(b);
    std::unordered_map<std::string_view, std::vector<std::size_t>> unmatchedB;
    for (std::size_t job = fatesB.size(); job-- > 0;)
        unmatchedB[b.setup()->workload->jobs[job].name].push_back(job);
    comparison.unmatchedJobs = static_cast<int>(fatesA.size() + fatesB.size());
    for (std::size_t job = 0; job < fatesA.size(); ++job) {
        auto& twins = unmatchedB[a.setup()->workload->jobs[job].name];
        if (twins.empty()) continue;
        addChange(comparison, fatesA[job], fatesB[twins.back()],
                  std::min(hitInA[job], hitInB[twins.back()]));
        twins.pop_back();
        comparison.unmatchedJobs -= 2;
    }
    std::ranges::stable_sort(comparison.changes, std::greater{}, &JobChange::extraWait);
    return comparison;
}

} // namespace toroscope
