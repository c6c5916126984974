#pragma once

#include "core/machine/grid/grid.h"
#include "core/policy/allocate/registry.h"

namespace toroscope {

/// The cells of a box, by their numbers with x fastest, in the order of a curve. Morton's and
/// Hilbert's curves fill a power-of-two cube, and skip what lies outside the box.
std::vector<int> cellsInOrder(const Dims& sides, PageOrder order);

} // namespace toroscope
