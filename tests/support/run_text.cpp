#include "tests/support/run_text.h"

#include "core/engine/simulation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace toroscope::test {
namespace {

std::string wordsText(const PartList& parts) {
    std::string text;
    for (const auto& [index, bits] : parts.words())
        text += fmt::format(" {}:{:x}", index, bits);
    return text;
}

std::string liveText(const Snapshot& state) {
    std::string text =
        fmt::format("step {} at {}, {} waiting behind {}, free {:x}, down {:x}\n", state.step,
                    state.time.count(), state.waitingJobs,
                    state.head ? std::to_string(indexOf(*state.head)) : "none",
                    fmt::join(state.available.words(), " "), fmt::join(state.down.words(), " "));
    for (const RunningJob& job : state.running)
        text +=
            fmt::format("job {} {} {} {}{}\n", indexOf(job.job), job.start.count(), job.end.count(),
                        job.estimatedEnd.count(), wordsText(job.placement->parts));
    for (const auto& [part, until] : state.outages)
        text += fmt::format("part {} until {}\n", part, until.count());
    return text + textOf(state.summary);
}

} // namespace

std::string textOf(const Step& step) {
    const Usage& usage = step.before;
    return fmt::format("{} kind {} by {} {} job {} event {} usage {} {} {} {} {} {} on{} parts{}",
                       step.time.count(), static_cast<int>(step.kind),
                       static_cast<int>(step.startedBy), step.overruled, indexOf(step.job),
                       step.event, usage.used, usage.rounding, usage.redone, usage.down,
                       usage.waitingJobs, static_cast<int>(usage.idle),
                       step.placement ? wordsText(step.placement->parts) : "",
                       step.parts ? wordsText(*step.parts) : "");
}

std::string textOf(const Summary& summary) {
    return fmt::format("status {} jobs {} {} times {} {} {} {} failures {} {} {} {} shares {} {}",
                       static_cast<int>(summary.status), summary.jobsCompleted, summary.jobsKilled,
                       summary.makespan, summary.meanWait, summary.meanTurnaround,
                       summary.meanBoundedSlowdown, summary.linkFailures, summary.unitFailures,
                       summary.jobFailures, summary.lostUnitHours, fmt::join(summary.capacity, " "),
                       summary.cannotCopeCause);
}

std::string textOf(const Simulation& state, Time time) {
    Snapshot live{.step = state.stepsTaken(),
                  .time = time,
                  .available = state.occupancy().available(),
                  .waitingJobs = state.queue().size(),
                  .summary = state.summaryAt(time),
                  .down = state.occupancy().down(),
                  .outages = state.outages().until()};
    if (const auto& head = state.queue().head()) live.head = head->job;
    for (const auto& [key, job] : state.occupancy().byEstimatedEnd())
        live.running.push_back(job);
    return liveText(live);
}

std::string textOf(const Snapshot& snapshot) {
    return liveText(snapshot);
}

std::vector<Holding> holdingsOf(const StepLog& steps) {
    std::vector<Holding> holdings;
    std::map<JobId, std::size_t> latest;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const Step& step = steps[index];
        if (step.releases()) holdings[latest.at(step.job)].end = step.time;
        if (step.kind != StepKind::Start) continue;
        latest[step.job] = holdings.size();
        holdings.push_back({step.job, step.time, steps.back().time, step.placement->parts});
    }
    return holdings;
}

std::string scheduleOf(const RunSetupPtr& setup) {
    std::vector<std::string> entries;
    for (const Holding& holding : holdingsOf(runToEnd(setup).steps))
        entries.push_back(fmt::format("{}:{}-{}", (*setup->workload)[holding.job].name,
                                      exactSeconds(holding.start), exactSeconds(holding.end)));
    return fmt::format("{}", fmt::join(entries, " "));
}

} // namespace toroscope::test
