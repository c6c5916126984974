#pragma once

#include "core/machine/machine.h"
#include "core/scenario/scenario.h"
#include "core/workload/job_log.h"

#include <stop_token>

namespace toroscope {

/// The scenario on `flat`, if its log's jobs shared nodes and it says nothing of a machine.
std::optional<Scenario> onNodesToShare(const Scenario& scenario, const JobLog* log);

struct SlottedRun {
    MachinePtr machine;
    std::shared_ptr<const JobLog> log;
};

/// The log in slots, and the machine that has them: as `slots` says, or else as the log shows.
/// Both are unchanged if jobs take whole nodes. Throws InputError if jobs shared nodes and cannot
/// here, or Cancelled.
SlottedRun settleSlots(const Scenario& scenario, SlottedRun given,
                       std::vector<std::string>& warnings, const std::stop_token& stop);

} // namespace toroscope
