#pragma once

#include "core/base/cancelled.h"
#include "core/scenario/scenario.h"
#include "core/workload/log_cache.h"

namespace toroscope {

struct Prepared {
    RunSetupPtr setup;
    /// A log that changed since saving, events left out, and the like. Skipped and rejected jobs
    /// are in the workload instead.
    std::vector<std::string> warnings;
};

/// Builds the machine, the workload and the policies. Throws InputError, naming the file and line
/// or the flag at fault, and Cancelled if `stop` is requested while a log is being read.
/// A machine equal to one of `known` is shared, since its wiring tables take a while to build.
Prepared prepareRun(const Scenario& scenario, LogCache& logs, const std::stop_token& stop = {},
                    std::span<const std::shared_ptr<const Machine>> known = {});

/// Removes the events that name parts or positions which the scenario's machine lacks, and returns
/// how many. Throws InputError if there is no such machine.
std::size_t dropEventsOffTheMachine(Scenario& scenario);

} // namespace toroscope
