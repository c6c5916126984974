#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// Places pinned requests itself, and leaves the rest to `allocator`.
AllocatorPtr honouringPins(AllocatorPtr allocator, const AllocatorContext& context);

} // namespace toroscope
