#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// The nodes in a page. Throws InputError unless the page side divides every side.
int nodesInPage(const Dims& sides, int pageSize);

/// The first pages of the free page list (Lo et al.). Throws as nodesInPage does.
AllocatorPtr makePaging(const AllocatorContext& context);

} // namespace toroscope
