#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// The contiguous box that leaves the largest free box, then the largest next one, and so on:
/// Kim and Yoon's best fit, the baseline B of Aridor et al.
AllocatorPtr makeLargestFree(const AllocatorContext& context);

} // namespace toroscope
