#include "core/report/run_metrics.h"

#include "core/report/report.h"

#include <algorithm>
#include <array>

namespace toroscope {
namespace {
namespace metric_rows {

using enum RunMetric::Unit;
using Group = RunMetric::Group;
using Value = RunMetric::Value;

template <auto Member>
constexpr auto ofSummary = [](const RunSetup&, const Summary& all) -> Value { return all.*Member; };
template <auto Member>
constexpr auto ofWorkload =
    [](const RunSetup& run, const Summary&) -> Value { return (*run.workload).*Member; };
template <auto Member>
constexpr auto ofLog = [](const LoggedFigures& logged) -> Value { return logged.*Member; };
template <auto Member>
constexpr auto hasAny = [](const Summary& summary) { return summary.*Member > 0; };

constexpr RunMetric row(std::string_view key, Group group, RunMetric::Unit unit,
                        std::string_view label, decltype(RunMetric::read) read,
                        RunMetric rest = {}) {
    rest.key = key;
    rest.group = group;
    rest.unit = unit;
    rest.label = label;
    rest.read = read;
    return rest;
}

constexpr auto kAll = std::to_array({
    row("jobs_read", Group::Workload, Count, "Jobs read", ofWorkload<&Workload::recordsRead>),
    row("jobs_skipped", Group::Workload, Count, "Jobs skipped",
        [](const RunSetup& run, const Summary&) -> Value { return skippedCount(*run.workload); }),
    row("jobs_rejected", Group::Workload, Count, "Jobs rejected",
        [](const RunSetup& run, const Summary&) -> Value { return run.workload->rejected.size(); }),
    row("jobs_completed", Group::Completed, Count, "Jobs completed",
        ofSummary<&Summary::jobsCompleted>,
        {.briefHelp = "Jobs that ran to their end.", .help = "Jobs that ran to their end."}),
    row("jobs_killed", Group::Killed, Count, "Jobs killed", ofSummary<&Summary::jobsKilled>,
        {.briefHelp = "By an event, a failure or a time limit.",
         .help = "Jobs that were ended early, by hand, by a failure or at a time limit, and not "
                 "run again.",
         .isNotable = hasAny<&Summary::jobsKilled>}),
    row("utilization", Group::Use, Share, "Utilization", ofSummary<&Summary::utilization>,
        {.briefHelp = "The share of the machine that jobs held, over the whole run.",
         .help = "How busy the machine was: the share of its time that jobs held.",
         .readLogged = ofLog<&LoggedFigures::utilization>}),
    row("utilization_to_last_arrival", Group::Use, Share, "To the last arrival",
        ofSummary<&Summary::utilizationToLastArrival>,
        {.sweepLabel = "Utilization to the last arrival",
         .briefHelp = "The same without the tail, in which the machine only empties.",
         .help =
             "Utilization until the last job was submitted. After that, the machine only empties.",
         .readLogged = ofLog<&LoggedFigures::utilizationToLastArrival>,
         .isNotable = [](const Summary& summary) { return summary.hasLongTail(); },
         .isVariant = true}),
    row("makespan", Group::Length, Seconds, "Makespan", ofSummary<&Summary::makespan>,
        {.briefHelp = "From the first submission to the last finish.",
         .help = "How long all the work took: from the first submission to the last finish.",
         .readLogged = ofLog<&LoggedFigures::makespan>}),
    row("mean_wait", Group::Means, Seconds, "Mean wait", ofSummary<&Summary::meanWait>,
        {.briefHelp = "From a job's submission to its first start.",
         .help = "How long a job stood in the queue before it first started, on average.",
         .readLogged = ofLog<&LoggedFigures::meanWait>}),
    row("p95_wait", Group::Means, Seconds, "95th-percentile wait", ofSummary<&Summary::p95Wait>,
        {.sweepLabel = "95th percentile wait",
         .panelLabel = "95% wait under",
         .briefHelp = "One job in twenty waits longer than this.",
         .help = "Only one job in twenty waited longer than this.",
         .readLogged = ofLog<&LoggedFigures::p95Wait>}),
    row("mean_time_running", Group::Means, Seconds, "Mean time running",
        ofSummary<&Summary::meanRunning>,
        {.briefHelp = "For how long a job held its nodes, communication included.",
         .help = "How long a job held its nodes, on average. Busy links lengthen it.",
         .appliesTo = [](const RunSetup& run) { return run.machine->sharesLinks(); }}),
    row("mean_turnaround", Group::Means, Seconds, "Mean turnaround",
        ofSummary<&Summary::meanTurnaround>,
        {.briefHelp = "From a job's submission to its finish.",
         .help = "From a job's submission to its finish, on average: waiting and running.",
         .readLogged = ofLog<&LoggedFigures::meanTurnaround>}),
    row("mean_bounded_slowdown", Group::Means, Number, "Mean bounded slowdown",
        ofSummary<&Summary::meanBoundedSlowdown>,
        {.panelLabel = "Bounded slowdown",
         .briefHelp = "Turnaround over run time, counting a run as at least 10 s.",
         .help =
             "How many times longer than its own run time a job took from submission to finish, on "
             "average. 1 means no waiting. A run counts as at least 10 s, so that tiny jobs do not "
             "swamp it."}),
    row("mean_span", Group::Means, Number, "Mean span", ofSummary<&Summary::meanSpan>,
        {.briefHelp = "The leaves, blocks or other groups that a job ran in.",
         .help = "How many of the machine's leaves, blocks or other groups a job ran in, on "
                 "average. The fewer, the shorter the way between its nodes.",
         .appliesTo = [](const RunSetup& run) { return !run.machine->groups().empty(); }}),
    row("link_failures", Group::Failures, Count, "Link failures", ofSummary<&Summary::linkFailures>,
        {.briefHelp = "Times that a link went down.",
         .help = "How many times a link went down.",
         .isNotable = hasAny<&Summary::linkFailures>}),
    row("unit_failures", Group::Failures, Count, "Unit failures", ofSummary<&Summary::unitFailures>,
        {.briefHelp = "Times that a unit failed. Drains do not count.",
         .help = "How many times a unit failed. Draining one does not count.",
         .isNotable = hasAny<&Summary::unitFailures>}),
    row("job_failures", Group::Failures, Count, "Job failures", ofSummary<&Summary::jobFailures>,
        {.panelLabel = "Jobs stopped",
         .briefHelp = "Times that a running job lost a link or a unit.",
         .help = "How many times a running job lost one of its units or links.",
         .isNotable = hasAny<&Summary::jobFailures>}),
    row("lost_unit_hours", Group::Failures, Number, "Lost unit-hours",
        ofSummary<&Summary::lostUnitHours>,
        {.panelLabel = "Unit-hours lost",
         .briefHelp = "Work that failures undid, and time spent restarting.",
         .help = "Work that failures undid, and time spent restarting. Two units for half an hour "
                 "is one unit-hour.",
         .isNotable = hasAny<&Summary::jobFailures>}),
    row("offered_load", Group::Workload, Number, "Offered load", ofWorkload<&Workload::offeredLoad>,
        {.help =
             "The work that arrives, over what the machine can do in that time. Above 1, the queue "
             "must grow."}),
    row("scale", Group::Workload, Number, "Scale applied", ofWorkload<&Workload::scale>,
        {.help = "Each job's size was multiplied by this, to suit the machine."}),
    row("jobs_timed_out", Group::Interruptions, Count, "Jobs timed out",
        ofSummary<&Summary::jobsTimedOut>,
        {.briefHelp = "Killed at the end of the time that they asked for.",
         .help = "Jobs that were killed at the end of the time that they asked for. Their waits "
                 "still count.",
         .appliesTo = [](const RunSetup& run) { return run.rules.onOverrun == OnOverrun::Kill; }}),
    row("preemptions", Group::Interruptions, Count, "Preemptions", ofSummary<&Summary::preemptions>,
        {.briefHelp = "Times that a running job was stopped to make room for another.",
         .help =
             "How many times a running job was sent back to the queue, to make room for another.",
         .appliesTo = [](const RunSetup& run) { return run.mayPreempt(); }}),
    row("preempted_unit_hours", Group::Interruptions, Number, "Unit-hours preempted",
        ofSummary<&Summary::preemptedUnitHours>,
        {.briefHelp = "Work that preemptions undid, and time spent restarting.",
         .help = "Work that preemptions undid, and time spent restarting after them.",
         .appliesTo = [](const RunSetup& run) { return run.mayPreempt(); }}),
    row("moves", Group::Interruptions, Count, "Moves", ofSummary<&Summary::moves>,
        {.briefHelp = "Times that a running job was moved.",
         .help = "How many times a running job was moved, to make room for another.",
         .appliesTo = [](const RunSetup& run) { return run.mayMoveJobs(); }}),
});

} // namespace metric_rows
} // namespace

std::span<const RunMetric> runMetrics() {
    return metric_rows::kAll;
}

std::vector<RunMetric> runMetricsIn(std::initializer_list<RunMetric::Group> groups) {
    std::vector<RunMetric> metrics;
    for (const RunMetric::Group group : groups)
        for (const RunMetric& metric : runMetrics())
            if (metric.group == group) metrics.push_back(metric);
    return metrics;
}

std::vector<Capacity> capacityClassesOf(const RunSetup& setup) {
    std::vector<Capacity> classes;
    classes.reserve(CapacityShares().size());
    for (std::size_t index = 0; index < kCapacityNames.size(); ++index)
        classes.push_back(static_cast<Capacity>(index));
    if (setup.replay) classes.push_back(Capacity::AsLogged);
    if (setup.plansMaintenance()) classes.push_back(Capacity::Maintenance);
    if (setup.mayMoveJobs()) classes.push_back(Capacity::Moving);
    if (setup.rules.program) classes.push_back(Capacity::HeldBack);
    return classes;
}

bool lostWorkIsAssumed(const RunSetup& setup, const Summary& summary) {
    return summary.jobFailures > 0 && setup.failures.costsNoWork();
}

bool isAssumed(const RunMetric& metric, const RunSetup& setup, const Summary& summary) {
    if (metric.key == "preempted_unit_hours")
        return summary.preemptions > 0 && setup.failures.checkpointInterval == Time::zero() &&
               setup.failures.restartTime == Time::zero();
    return metric.key == "lost_unit_hours" && lostWorkIsAssumed(setup, summary);
}

const RunMetric& runMetric(std::string_view key) {
    return *std::ranges::find(metric_rows::kAll, key, &RunMetric::key);
}

} // namespace toroscope
