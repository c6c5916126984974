#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

// Each has a file of its own, and a row in grid_kind.cpp. See also paging.h.

/// `first-fit` on a grid: the first free box, by orientation and then by corner.
AllocatorPtr makeFirstBox(const AllocatorContext& context);

/// Power-of-two cubes, as the digits of the size ask (Lo et al.).
AllocatorPtr makeMultipleBuddy(const AllocatorContext& context);

/// The free nodes round the centre that has them nearest (after MC1x1, Bender et al.).
AllocatorPtr makeNearest(const AllocatorContext& context);

/// Any free nodes, drawn from the seed, the job and the attempt.
AllocatorPtr makeRandomNodes(const AllocatorContext& context);

} // namespace toroscope
