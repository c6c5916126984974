#pragma once

#include "core/allocate/registry.h"

namespace toroscope {

/// For `flat`: the lowest-numbered free nodes.
AllocatorPtr makeAnyUnits(const AllocatorContext& context);

} // namespace toroscope
