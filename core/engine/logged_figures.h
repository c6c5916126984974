#pragma once

#include "core/workload/job_log.h"

#include <span>

namespace toroscope {

/// What really happened to a log's jobs, measured as a run is. Times are seconds.
struct LoggedFigures {
    double machineSize = 0; ///< as the log counts it, in nodes or processors
    double utilization = 0;
    std::optional<double> utilizationToLastArrival;
    double makespan = 0;
    double meanWait = 0;
    double p95Wait = 0;
    double meanTurnaround = 0;
};

/// Of those of its `records` that can run, from `from` on. Empty if none of those has a start; one
/// that lacks it is taken to have held its nodes from its submission. Utilization counts every job
/// of the log that ran in that time.
std::optional<LoggedFigures> loggedFiguresOf(const JobLog& log, std::span<const LogRecord> records,
                                             double machineSize, Time from);

} // namespace toroscope
