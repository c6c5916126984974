#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope::test {

/// `fewest-links`, `largest-free` or `first-fit` as its rule reads, with no tables or bitboards:
/// the reference for the tuned allocators, and their benchmark's baseline. Ignores pins and traces.
AllocatorPtr makePlainAllocator(std::string_view name, const AllocatorContext& context);

} // namespace toroscope::test
