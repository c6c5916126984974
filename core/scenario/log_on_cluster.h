#pragma once

#include "core/machine/machine.h"
#include "core/scenario/scenario.h"
#include "core/workload/job_log.h"

#include <stop_token>

namespace toroscope {

/// The log for a run on a site's topology; on any other machine, the same log. A replay keeps jobs
/// that the topology's rules would refuse, and a simulation warns of those that ran elsewhere.
/// Throws Cancelled.
std::shared_ptr<const JobLog> logOnCluster(const Scenario& scenario, const Machine& machine,
                                           std::shared_ptr<const JobLog> log,
                                           std::vector<std::string>& warnings,
                                           const std::stop_token& stop);

} // namespace toroscope
