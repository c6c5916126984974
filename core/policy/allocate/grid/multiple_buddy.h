#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// Power-of-two cubes, as the digits of the size ask (Lo et al.).
AllocatorPtr makeMultipleBuddy(const AllocatorContext& context);

} // namespace toroscope
