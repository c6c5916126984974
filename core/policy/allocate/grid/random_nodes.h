#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// Any free nodes, drawn from the seed, the job and the attempt.
AllocatorPtr makeRandomNodes(const AllocatorContext& context);

} // namespace toroscope
