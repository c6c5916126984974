#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

/// Places a job where the queue behind it should wait least. It accepts exactly the jobs that
/// `fewest-links` accepts, and answers as that does unless the job is about to start.
AllocatorPtr makeKeepRoom(const AllocatorContext& context);

} // namespace toroscope
