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

constexpr auto kAll = std::to_array<RunMetric>({
    {.key = "jobs_read",
     .group = Group::Workload,
     .unit = Count,
     .label = "Jobs read",
     .read = ofWorkload<&Workload::recordsRead>},
    {.key = "jobs_skipped",
     .group = Group::Workload,
     .unit = Count,
     .label = "Jobs skipped",
     .read = [](const RunSetup& run, const Summary&) -> Value {
         return skippedCount(*run.workload);
     }},
    {.key = "jobs_rejected",
     .group = Group::Workload,
     .unit = Count,
     .label = "Jobs rejected",
     .read = [](const RunSetup& run, const Summary&) -> Value {
         return run.workload->rejected.size();
     }},
    {.key = "jobs_completed",
     .group = Group::Completed,
     .unit = Count,
     .label = "Jobs completed",
     .briefHelp = "Jobs that ran to their end.",
     .help = "Jobs that ran to their end.",
     .read = ofSummary<&Summary::jobsCompleted>},
    {.key = "jobs_killed",
     .group = Group::Killed,
     .unit = Count,
     .label = "Jobs killed",
     .briefHelp = "By an event or by a failure.",
     .help = "Jobs that were ended early, by hand or by a failure, and not run again.",
     .read = ofSummary<&Summary::jobsKilled>,
     .isNotable = hasAny<&Summary::jobsKilled>},
    {.key = "utilization",
     .group = Group::Use,
     .unit = Share,
     .label = "Utilization",
     .briefHelp = "The share of the machine that jobs held, over the whole run.",
     .help = "How busy the machine was: the share of its time that jobs held.",
     .read = ofSummary<&Summary::utilization>,
     .readLogged = ofLog<&LoggedFigures::utilization>},
    {.key = "utilization_to_last_arrival",
     .group = Group::Use,
     .unit = Share,
     .label = "To the last arrival",
     .sweepLabel = "Utilization to the last arrival",
     .briefHelp = "The same without the tail, in which the machine only empties.",
     .help = "Utilization until the last job was submitted. After that, the machine only empties.",
     .read = ofSummary<&Summary::utilizationToLastArrival>,
     .readLogged = ofLog<&LoggedFigures::utilizationToLastArrival>,
     .isNotable = [](const Summary& summary) { return summary.hasLongTail(); },
     .isVariant = true},
    {.key = "makespan",
     .group = Group::Length,
     .unit = Seconds,
     .label = "Makespan",
     .briefHelp = "From the first submission to the last finish.",
     .help = "How long all the work took: from the first submission to the last finish.",
     .read = ofSummary<&Summary::makespan>,
     .readLogged = ofLog<&LoggedFigures::makespan>},
    {.key = "mean_wait",
     .group = Group::Means,
     .unit = Seconds,
     .label = "Mean wait",
     .briefHelp = "From a job's submission to its first start.",
     .help = "How long a job stood in the queue before it first started, on average.",
     .read = ofSummary<&Summary::meanWait>,
     .readLogged = ofLog<&LoggedFigures::meanWait>},
    {.key = "p95_wait",
     .group = Group::Means,
     .unit = Seconds,
     .label = "95th-percentile wait",
     .sweepLabel = "95th percentile wait",
     .panelLabel = "95% wait under",
     .briefHelp = "One job in twenty waits longer than this.",
     .help = "Only one job in twenty waited longer than this.",
     .read = ofSummary<&Summary::p95Wait>,
     .readLogged = ofLog<&LoggedFigures::p95Wait>},
    {.key = "mean_time_running",
     .group = Group::Means,
     .unit = Seconds,
     .label = "Mean time running",
     .briefHelp = "For how long a job held its nodes, communication included.",
     .help = "How long a job held its nodes, on average. Busy links lengthen it.",
     .read = ofSummary<&Summary::meanRunning>,
     .appliesTo = [](const RunSetup& run) { return run.machine->isGrid(); }},
    {.key = "mean_turnaround",
     .group = Group::Means,
     .unit = Seconds,
     .label = "Mean turnaround",
     .briefHelp = "From a job's submission to its finish.",
     .help = "From a job's submission to its finish, on average: waiting and running.",
     .read = ofSummary<&Summary::meanTurnaround>,
     .readLogged = ofLog<&LoggedFigures::meanTurnaround>},
    {.key = "mean_bounded_slowdown",
     .group = Group::Means,
     .unit = Number,
     .label = "Mean bounded slowdown",
     .panelLabel = "Bounded slowdown",
     .briefHelp = "Turnaround over run time, counting a run as at least 10 s.",
     .help = "How many times longer than its own run time a job took from submission to finish, on "
             "average. 1 means no waiting. A run counts as at least 10 s, so that tiny jobs do not "
             "swamp it.",
     .read = ofSummary<&Summary::meanBoundedSlowdown>},
    {.key = "link_failures",
     .group = Group::Failures,
     .unit = Count,
     .label = "Link failures",
     .briefHelp = "Times that a link went down.",
     .help = "How many times a link went down.",
     .read = ofSummary<&Summary::linkFailures>,
     .isNotable = hasAny<&Summary::linkFailures>},
    {.key = "unit_failures",
     .group = Group::Failures,
     .unit = Count,
     .label = "Unit failures",
     .briefHelp = "Times that a unit failed. Drains do not count.",
     .help = "How many times a unit failed. Draining one does not count.",
     .read = ofSummary<&Summary::unitFailures>,
     .isNotable = hasAny<&Summary::unitFailures>},
    {.key = "job_failures",
     .group = Group::Failures,
     .unit = Count,
     .label = "Job failures",
     .panelLabel = "Jobs stopped",
     .briefHelp = "Times that a running job lost a link or a unit.",
     .help = "How many times a running job lost one of its units or links.",
     .read = ofSummary<&Summary::jobFailures>,
     .isNotable = hasAny<&Summary::jobFailures>},
    {.key = "lost_unit_hours",
     .group = Group::Failures,
     .unit = Number,
     .label = "Lost unit-hours",
     .panelLabel = "Unit-hours lost",
     .briefHelp = "Work that failures undid.",
     .help = "Work that failures undid. Two units for half an hour is one unit-hour.",
     .read = ofSummary<&Summary::lostUnitHours>,
     .isNotable = hasAny<&Summary::jobFailures>},
    {.key = "offered_load",
     .group = Group::Workload,
     .unit = Number,
     .label = "Offered load",
     .help = "The work that arrives, over what the machine can do in that time. Above 1, the queue "
             "must grow.",
     .read = ofWorkload<&Workload::offeredLoad>},
    {.key = "scale",
     .group = Group::Workload,
     .unit = Number,
     .label = "Scale applied",
     .help = "Each job's size was multiplied by this, to suit the machine.",
     .read = ofWorkload<&Workload::scale>},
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

const RunMetric& runMetric(std::string_view key) {
    return *std::ranges::find(metric_rows::kAll, key, &RunMetric::key);
}

} // namespace toroscope
