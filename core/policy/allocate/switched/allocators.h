#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

// Each has a file of its own, and a row in switched_kind.cpp.

/// Of all partitions that are free and can be wired, the one with the fewest links: algorithm S of
/// Aridor et al., "Multi-Toroidal Interconnects for Tightly Coupled Supercomputers".
AllocatorPtr makeFewestLinks(const AllocatorContext& context);

/// The contiguous box that leaves the largest free box, then the largest next one, and so on:
/// Kim and Yoon's best fit, the baseline B of Aridor et al.
AllocatorPtr makeLargestFree(const AllocatorContext& context);

/// The first contiguous box that is free and can be wired.
AllocatorPtr makeFirstFit(const AllocatorContext& context);

/// Places a job where the queue behind it should wait least. It accepts exactly the jobs that
/// `fewest-links` accepts, and answers as that does unless the job is about to start.
AllocatorPtr makeKeepRoom(const AllocatorContext& context);

/// Places pinned requests itself, and leaves the rest to `allocator`.
AllocatorPtr honouringPins(AllocatorPtr allocator, const AllocatorContext& context);

} // namespace toroscope
