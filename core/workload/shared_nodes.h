#pragma once

#include "core/base/input_error.h"
#include "core/workload/job_log.h"

#include <stop_token>

// What a log's node lists say of its sizes. Both functions throw Cancelled.

namespace toroscope {

/// A unit runs one job at a time, so counting shared nodes would make up load. Throws InputError,
/// ending in `advice`, if it would make up more than a twentieth.
void refuseSharedNodes(const JobLog& log, const Origin& file, std::string_view advice,
                       const std::stop_token& stop);

/// `nodes`, or the number of nodes that the log names if it lists every job's and they are fewer.
double withinNamedNodes(const JobLog& log, double nodes, const std::stop_token& stop);

} // namespace toroscope
