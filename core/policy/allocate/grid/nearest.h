#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// How many free nodes are tried as centres: all of them on machines of up to 1,024 nodes.
int mostCentres(int machineSize);

/// The free nodes round the centre that has them nearest (after MC1x1, Bender et al.).
AllocatorPtr makeNearest(const AllocatorContext& context);

} // namespace toroscope
