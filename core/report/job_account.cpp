#include "core/report/job_account.h"

#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/job_walk.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/engine/timeline.h"
#include "core/policy/external/fault.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

void accountForAbsence(JobAccount& account, const JobLog* log) {
    const Workload& workload = *account.setup->workload;
    const std::string& name = account.question.job;
    if (const auto rejected = std::ranges::find(workload.rejected, name, &RejectedJob::name);
        rejected != workload.rejected.end()) {
        account.state = "rejected";
        account.whyLeftOut = rejected->reason;
        return;
    }
    if (log != nullptr) {
        if (const auto record = std::ranges::find(log->records, name, &LogRecord::name);
            record != log->records.end()) {
            account.state = "skipped";
            account.whyLeftOut = record->skipReason();
            if (const auto& replay = account.setup->replay;
                replay && replay->leftOut.contains(name))
                account.whyLeftOut = replay->leftOut.at(name);
            if (!account.whyLeftOut.empty()) return;
            throw InputError(fmt::format("job {} is in the log, but from, to or jobs leaves it out",
                                         inQuotes(name)));
        }
    }
    std::string cause = "the workload has no job " + inQuotes(name);
    if (workload.jobs.size() > 1)
        cause +=
            fmt::format("; its first is {} and its last is {}",
                        inQuotes(workload.jobs.front().name), inQuotes(workload.jobs.back().name));
    throw InputError(cause);
}

/// Hears the run's clock, and tells `listener` how near that is to `goal`.
auto nearnessTo(Time goal, const History& history, const ShareListener& listener) {
    return [&listener, goal, first = history.first().time](Time now) {
        if (listener && goal > first)
            listener(std::clamp(toSeconds(now - first) / toSeconds(goal - first), 0.0, 1.0));
    };
}

Moment simulateUntil(Timeline& timeline, Time time, const ShareListener& listener = {}) {
    const History& history = timeline.history();
    const auto tell = nearnessTo(time, history, listener);
    while (!history.complete() && history.knownUntil() < time) {
        timeline.extend(1);
        tell(history.knownUntil());
    }
    return history.at(time);
}

/// For a job that never starts: when it is killed, or else the end of the run.
Moment simulateToFirstStart(Timeline& timeline, JobId job, const ShareListener& listener) {
    const History& history = timeline.history();
    const auto tell = nearnessTo((*history.setup()->workload)[job].submit, history, listener);
    while (!history.complete()) {
        timeline.extend(1);
        const Step& step = history.steps().back();
        tell(step.time);
        if (step.job == job && (step.kind == StepKind::Start || step.kind == StepKind::Kill)) break;
    }
    return history.after(history.steps().size());
}

/// Each candidate is told with all of its units, so fewer fit in memory for a large job.
void checkCandidateCount(const DecisionReport& decision, std::size_t fewEach) {
    constexpr std::size_t kMostCandidates = 20'000;
    constexpr std::size_t kMostUnits = 5'000'000;
    const std::size_t units = decision.weighing.request().units;
    const std::size_t most = std::min(kMostCandidates, kMostUnits / units);
    std::size_t count = 0;
    for (const CandidateGroup& group : decision.groups)
        count += std::min(fewEach, group.members.size());
    if (count <= most) return;
    throw InputError({"--candidates"},
                     fmt::format("{} would list {} candidates, and the limit for this job is {}; "
                                 "ask for {} or fewer",
                                 fewEach, withCommas(count), withCommas(most),
                                 most / decision.groups.size()));
}

std::vector<std::vector<ToldCandidate>> tellCandidates(const DecisionReport& decision,
                                                       std::size_t fewEach) {
    std::vector<std::vector<ToldCandidate>> told;
    for (const CandidateGroup& group : decision.groups) {
        auto& few = told.emplace_back();
        for (const auto index :
             std::span(group.members).first(std::min(fewEach, group.members.size()))) {
            const Candidate& candidate = decision.weighing.trace.candidates[index];
            few.push_back({candidate, storyOf(decision.weighing, candidate)});
        }
    }
    return told;
}

std::map<std::size_t, std::string> tellSteps(const AllocationWalk& walk, std::size_t fewEach) {
    const std::size_t atEachEnd = 3 * fewEach + 1;
    std::map<std::size_t, std::string> told;
    for (std::size_t step = 0; step < walk.size(); ++step)
        if (step < atEachEnd || step + atEachEnd >= walk.size())
            told[step + 1] = walk.sentenceAt(step);
    return told;
}

void accountForLife(JobAccount& account, JobId job, const ShareListener& listener) {
    const JobQuestion& question = account.question;
    Timeline timeline(account.setup);
    const Moment moment = question.at ? simulateUntil(timeline, *question.at, listener)
                                      : simulateToFirstStart(timeline, job, listener);
    const History& history = timeline.history();
    if (history.ending() && moment.step == history.steps().size())
        throwIfHalted(history.ending()->fault);
    const JobLife life(history, job, moment.step);
    account.state = nameOf(life.state);
    account.time = question.at.value_or(moment.time);
    for (const std::size_t index : life.steps)
        account.life.push_back(history.steps()[index]);
    account.reasons = reasonHistory(history, job, moment);
    account.slowing = slowingOf(history, job, moment);
    if (const auto& ending = history.ending(); ending && moment.step == history.steps().size() &&
                                               std::ranges::count(ending->strandedJobs, job) > 0)
        account.cannotCopeCause = ending->cannotCopeCause;

    const Weighing* weighing = nullptr;
    if (life.state == JobLife::State::Waiting) {
        account.wait = explainWait(history.stateAfter(moment.step), job);
        weighing = &account.wait.value().weighing;
    } else if (!life.starts.empty()) {
        account.decision = explainStart(history, life.starts.back());
        checkCandidateCount(*account.decision, question.fewEach);
        account.told = tellCandidates(*account.decision, question.fewEach);
        weighing = &account.decision->weighing;
        if (canWalk(*account.setup, account.decision->step))
            account.allocatorSteps =
                tellSteps(walkStep(history, life.starts.back()).walk, question.fewEach);
    }
    if (life.state == JobLife::State::Running && account.setup->machine->sharesLinks()) {
        // A job that starts by communicating does so later in the same instant.
        timeline.seek(simulateUntil(timeline, moment.time));
        account.contention = contentionOf(timeline.snapshot(), job);
    }
    if (weighing != nullptr && question.secondOpinion)
        account.opinion = secondOpinion(*weighing, *question.secondOpinion);
}

} // namespace

JobAccount accountFor(const RunSetupPtr& setup, const JobLog* log, const JobQuestion& question,
                      const ShareListener& listener) {
    const Workload& workload = *setup->workload;
    JobAccount account{
        .setup = setup,
        .question = question,
        .job = workload.meantAt(workload.findAll(question.job), question.at.value_or(Time::min()))};
    if (account.job) {
        accountForLife(account, *account.job, listener);
    } else {
        accountForAbsence(account, log);
    }
    return account;
}

} // namespace toroscope
