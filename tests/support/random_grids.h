#pragma once

#include "core/base/random.h"
#include "core/machine/grid/grid.h"
#include "core/machine/machine.h"

namespace toroscope::test {

/// Of one to six dimensions, with unequal sides, and any of them wrapping.
Grid randomGrid(Random& random, int mostNodes);
/// `count` of the grid's nodes in random order: scattered, or from a run of consecutive ones.
std::vector<PartId> randomNodes(Random& random, const Grid& grid, int count);
/// A scenario on a small grid. Consecutive seeds go through every allocator, scheduler and pattern.
std::string randomGridScenario(int seed, bool withFailures);

} // namespace toroscope::test
