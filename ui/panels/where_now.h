#pragma once

#include "core/engine/run_setup.h"
#include "core/workload/hand_job.h"

#include <string>

namespace toroscope {

/// Throws InputError, in the words with which the run would reject the job.
Request requestOfHandJob(const HandJob& job, const RunSetup& setup);

/// Where the run's allocator would put the job among those parts, or why nowhere. The queue and
/// its reservations do not count. The allocator must not be a user's program.
std::string whereNowText(const HandJob& job, const RunSetup& setup, const PartSet& available);

} // namespace toroscope
