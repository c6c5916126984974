#include "core/public_rows.h"

#include "core/analysis/series/job_records.h"
#include "core/engine/batch.h"
#include "core/machine/names.h"
#include "core/report/report.h"
#include "core/report/stretches.h"

namespace toroscope {
namespace {

std::string_view wordFor(StepKind kind) {
    switch (kind) {
    case StepKind::Arrive: return "arrive";
    case StepKind::Start: return "start";
    case StepKind::Finish: return "finish";
    case StepKind::Kill: return "kill";
    case StepKind::Communicate: return "communicate";
    case StepKind::Stop: return "stop";
    case StepKind::Preempt: return "preempt";
    case StepKind::Lift: return "lift";
    case StepKind::Settle: return "settle";
    case StepKind::CatchUp: return "catch-up";
    case StepKind::Fail: return "fail";
    case StepKind::Drain: return "drain";
    case StepKind::Repair: return "repair";
    case StepKind::Announce: return "announce";
    case StepKind::TooLate: return "too-late";
    case StepKind::Ignore: return "ignore";
    case StepKind::TakeOver: return "take-over";
    case StepKind::End: break;
    }
    return "end";
}

std::string_view wordFor(series::JobState state) {
    using enum series::JobState;
    if (state == Running) return "running";
    if (state == Finished) return "finished";
    return state == Killed ? "killed" : "waiting";
}

std::optional<double> secondsIfAny(std::optional<Time> time) {
    return time ? std::optional(toSeconds(*time)) : std::nullopt;
}

} // namespace

StepTaken lastStepOf(const SteppedRun& run) {
    const Step& step = run.steps().back();
    const bool hasJob = step.isAboutJob() || step.kind == StepKind::TooLate;
    return {toSeconds(step.time), std::string(wordFor(step.kind)),
            hasJob ? (*run.setup().workload)[step.job].name : std::string()};
}

std::vector<JobRow> jobRowsOf(const SteppedRun& run) {
    const Workload& workload = *run.setup().workload;
    series::JobRecords records(workload);
    for (std::size_t index = 0; index < run.steps().size(); ++index)
        records.add(run.steps()[index]);

    std::vector<JobRow> rows;
    rows.reserve(records.arrivals().size());
    for (const JobId id : records.arrivals()) {
        const Job& job = workload[id];
        const Request& request = workload.requestOf(id);
        const series::JobStatus status = records.statusOf(id, {run.steps().size(), run.time()});
        rows.push_back({.id = job.name,
                        .submit = toSeconds(job.submit),
                        .run = toSeconds(job.run),
                        .estimate = toSeconds(job.estimate),
                        .size = job.size,
                        .shape = request.shape.empty() ? "" : dimsText(request.shape),
                        .topology = !request.shape.empty() && !run.setup().machine->sharesLinks()
                                        ? std::string(topologyName(request.topology))
                                        : "",
                        .user = std::string(workload.users[job.owner.user]),
                        .queue = std::string(workload.queues[job.owner.queue]),
                        .priority = job.owner.priority,
                        .units = request.units,
                        .state = std::string(wordFor(status.state)),
                        .start = secondsIfAny(status.start),
                        .end = secondsIfAny(status.end),
                        .wait = toSeconds(status.wait)});
    }
    return rows;
}

std::vector<PlacementRow> placementRowsOf(const SteppedRun& run) {
    const bool wired = run.setup().machine->wiresJobs();
    std::vector<PlacementRow> rows;
    for (const Stretch& stretch : stretchesOf(run.steps())) {
        const Placement& placement = *stretch.placement;
        const bool isBox = wired || placement.box[0] > 0;
        rows.push_back({.job = (*run.setup().workload)[stretch.job].name,
                        .start = toSeconds(stretch.start),
                        .end = stretch.isOpen ? std::nullopt : secondsIfAny(stretch.end),
                        .nodes = placement.ranks(),
                        .linksHeld = placement.linkCount(),
                        .shape = isBox ? dimsText(placement.sides()) : "",
                        .topology = isBox ? std::string(topologyName(placement.topology)) : ""});
    }
    return rows;
}

std::vector<std::string> allWarningsOf(const SteppedRun& run, const Summary& summary) {
    std::vector<std::string> warnings = run.warnings();
    RunResult result;
    if (summary.status != RunStatus::Running) {
        result.summary = summary;
        result.warnings = idleEventWarnings(run.setup(), run.steps());
    }
    const std::vector<std::string> more = runWarnings(run.setup(), result);
    warnings.insert(warnings.end(), more.begin(), more.end());
    return warnings;
}

} // namespace toroscope
