#pragma once

#include "core/machine/machine.h"

// With every link free and working. The machine must have a topology.

namespace toroscope {

/// The fewest links between the unit and each unit, by PartId; −1 where no path joins them.
std::vector<int> hopsFromUnit(const Machine& machine, PartId unit);

} // namespace toroscope
