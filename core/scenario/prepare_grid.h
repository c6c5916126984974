#pragma once

#include "core/scenario/scenario.h"

namespace toroscope {

// What the settings of a grid machine amount to. Each throws InputError, blaming the setting.

Grid gridOfScenario(const Scenario& scenario);
/// No communication, unless the machine is a grid.
Communication communicationOf(const Scenario& scenario);
/// All but `workloadHasTori`. Also refuses an allocator that does not suit the machine.
AllocatorContext allocatorContextOf(const Scenario& scenario,
                                    std::shared_ptr<const Machine> machine);

} // namespace toroscope
