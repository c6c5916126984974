#pragma once

#include "core/workload/job_log.h"

#include <span>

namespace toroscope {

/// A scheduler stops a job at its limit, so limits that were read as seconds and fall below their
/// run times are in a larger unit. Returns the seconds in the unit that fits: 1, 60 or 3,600.
/// Throws InputError if most limits are too low and none fits. `title` is that of their column.
double evidentLimitUnit(std::span<const LogRecord> records, std::string_view title);

} // namespace toroscope
