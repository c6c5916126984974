#include "core/policy/allocate/registry.h"

#include "core/base/input_error.h"

#include <algorithm>

namespace toroscope {

const AllocatorEntry& allocatorNamed(std::string_view name, const MachineKind& kind) {
    const auto entry = std::ranges::find(kind.allocators, name, &AllocatorEntry::name);
    if (entry == kind.allocators.end())
        throw InputError("there is no allocator \"" + std::string(name) + "\"");
    return *entry;
}

Sizing sizingFor(std::string_view name, const AllocatorContext& context) {
    const Machine& machine = *context.machine;
    if (machine.kind().allocators.empty()) return {};
    if (name == kExternalAllocator)
        return {.boxes = machine.wiresJobs() || (context.external && context.external->takesBoxes)};
    return allocatorNamed(name, machine.kind()).sizing(context);
}

AllocatorPtr makeAllocator(std::string_view name, const AllocatorContext& context) {
    const MachineKind& kind = context.machine->kind();
    if (kind.allocators.empty()) return kind.makeAnyFit(context);
    if (name == kExternalAllocator && context.external) return context.external->allocator;
    AllocatorPtr allocator = allocatorNamed(name, kind).make(context);
    return kind.wrapAllocator ? kind.wrapAllocator(std::move(allocator), context) : allocator;
}

} // namespace toroscope
