#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// Of all partitions that are free and can be wired, the one with the fewest links: algorithm S of
/// Aridor et al., "Multi-Toroidal Interconnects for Tightly Coupled Supercomputers".
AllocatorPtr makeFewestLinks(const AllocatorContext& context);

} // namespace toroscope
