#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// The pod's own: any whole cubes, and for a job that a failure stopped, those that it had.
AllocatorPtr makeAnyCubes(const AllocatorContext& context);
/// As if there were no switches: the cubes stand in a fixed torus, and a slice is an aligned tile.
AllocatorPtr makeFixedTiles(const AllocatorContext& context);

} // namespace toroscope
