#pragma once

#include "core/workload/job_log.h"

namespace toroscope {

/// Where the lead-in of a period's dump ends: the time before the period, of which the dump holds
/// only the jobs that lasted into it. Empty if the log shows no sign of one.
std::optional<Time> endOfLeadIn(const JobLog& log);

} // namespace toroscope
