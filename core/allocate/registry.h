#pragma once

#include "core/allocate/allocator.h"

#include <span>
#include <string_view>

namespace toroscope {

struct AllocatorContext {
    std::shared_ptr<const Machine> machine;
    bool workloadHasTori = false; ///< decides what is contiguous on a multi-torus
};

struct AllocatorEntry {
    std::string_view name;
    std::string_view help;
    AllocatorPtr (*make)(const AllocatorContext&);
};

/// The allocators of switched machines; the first is the default.
std::span<const AllocatorEntry> allocators();

/// The named allocator, made to honour pinned requests. On `flat` the name is ignored, since any
/// free nodes will do. Throws InputError for an unknown name.
AllocatorPtr makeAllocator(std::string_view name, const AllocatorContext& context);

} // namespace toroscope
