#pragma once

#include "core/machine/grid/grid.h"

#include <span>

// How scattered some nodes are, with every link working.

namespace toroscope {

/// The sum of the distances between all ordered pairs of nodes along one line, given how many are
/// at each position.
double distanceSumAlong(std::span<const int> counts, bool ring);

/// In hops; 0 for a lone node.
double meanPairwiseDistance(const Grid& grid, std::span<const PartId> nodes);

/// The share of the smallest box round the nodes that is not theirs (Lo et al.): 0 for a box. On a
/// torus the box may wrap.
double dispersal(const Grid& grid, std::span<const PartId> nodes);

} // namespace toroscope
