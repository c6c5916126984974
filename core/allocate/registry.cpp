#include "core/allocate/registry.h"

#include "core/allocate/any_units.h"
#include "core/allocate/fewest_links.h"
#include "core/allocate/first_fit.h"
#include "core/allocate/largest_free.h"
#include "core/allocate/pinned.h"
#include "core/base/input_error.h"

#include <algorithm>

namespace toroscope {
namespace {

constexpr std::array kAllocators{
    AllocatorEntry{"fewest-links", "Any free rows and columns, wired with the fewest links",
                   &makeFewestLinks},
    AllocatorEntry{"largest-free", "The contiguous box that leaves the largest free box",
                   &makeLargestFree},
    AllocatorEntry{"first-fit", "The first contiguous box that can be wired", &makeFirstFit},
};

} // namespace

std::span<const AllocatorEntry> allocators() {
    return kAllocators;
}

AllocatorPtr makeAllocator(std::string_view name, const AllocatorContext& context) {
    if (!context.machine->isSwitched()) return makeAnyUnits(context);
    const auto* entry = std::ranges::find(kAllocators, name, &AllocatorEntry::name);
    if (entry == kAllocators.end())
        throw InputError("there is no allocator \"" + std::string(name) + "\"");
    return honouringPins(entry->make(context), context);
}

} // namespace toroscope
