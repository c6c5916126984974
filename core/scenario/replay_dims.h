#pragma once

#include "core/scenario/scenario.h"
#include "core/workload/job_log.h"

#include <stop_token>

namespace toroscope {

/// The machine of a replay that has no `dims`: that of its node map, or else the smallest that
/// holds the nodes of its log. Throws InputError or Cancelled.
Dims dimsOfReplay(const Scenario& scenario, const JobLog* log, const std::stop_token& stop);

} // namespace toroscope
