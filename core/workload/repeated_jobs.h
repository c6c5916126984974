#pragma once

#include "core/workload/job_log.h"

namespace toroscope {

/// Dumps of neighbouring periods both list a job that spans them. Keeps the row that saw most of
/// it, and each attempt of a job that was requeued. Returns how many rows were dropped. The records
/// are in order of submission.
std::size_t dropRepeatedJobs(JobLog& log);

} // namespace toroscope
