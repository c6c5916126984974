#pragma once

#include "core/scenario/scenario.h"

namespace toroscope {

/// The scenario's events by time, with their names resolved. One that these settings make
/// pointless, such as killing a rejected job, is left out with a warning. Throws InputError for one
/// that names a job, a part or a position that does not exist.
std::vector<TimedEvent> resolveEvents(const Scenario& scenario, const Machine& machine,
                                      const Workload& workload, std::vector<std::string>& warnings);

/// Whether the machine has the parts or positions that the event names.
bool fitsMachine(const Event& event, const Machine& machine);

} // namespace toroscope
