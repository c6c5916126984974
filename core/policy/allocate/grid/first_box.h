#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// `first-fit` on a grid: the first free box, by orientation and then by corner.
AllocatorPtr makeFirstBox(const AllocatorContext& context);

} // namespace toroscope
