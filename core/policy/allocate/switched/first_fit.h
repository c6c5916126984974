#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// The first contiguous box that is free and can be wired.
AllocatorPtr makeFirstFit(const AllocatorContext& context);

} // namespace toroscope
