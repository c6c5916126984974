#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// For `flat`: the lowest-numbered free nodes.
AllocatorPtr makeAnyUnits(const AllocatorContext& context);

} // namespace toroscope
