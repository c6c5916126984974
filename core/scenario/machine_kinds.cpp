#include "core/scenario/machine_kinds.h"

#include "core/base/text.h"
#include "core/scenario/scenario.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

namespace toroscope {
namespace {

std::pair<const MachineKind*, const NetworkEntry*> rowsOf(const Scenario& scenario) {
    const std::string name = scenario.text("network");
    for (const MachineKind* kind : machineKinds())
        for (const NetworkEntry& network : kind->networks)
            if (network.name == name) return {kind, &network};
    throw std::logic_error("a network of no kind was accepted");
}

} // namespace

std::span<const MachineKind* const> machineKinds() {
    static const std::array kKinds{&switchedKind(), &flatKind(), &gridKind(), &podKind(),
                                   &slurmKind()};
    return kKinds;
}

const MachineKind& kindOf(const Scenario& scenario) {
    return *rowsOf(scenario).first;
}

const NetworkEntry& networkOf(const Scenario& scenario) {
    return *rowsOf(scenario).second;
}

bool networkHas(const Scenario& scenario, std::string_view setting) {
    return std::ranges::count(splitAtAny(networkOf(scenario).settings, " "), setting) > 0;
}

std::vector<const MachineKind*> kindsWithAllocator(std::string_view name) {
    std::vector<const MachineKind*> kinds;
    for (const MachineKind* kind : machineKinds())
        if (std::ranges::count(kind->allocators, name, &AllocatorEntry::name) > 0)
            kinds.push_back(kind);
    return kinds;
}

void checkAllocator(std::string_view name, const MachineKind& kind) {
    if (kind.allocators.empty())
        throw InputError(fmt::format("a {} machine has no allocator", kind.name));
    const auto owners = kindsWithAllocator(name);
    if (owners.empty() || std::ranges::count(owners, &kind) > 0) {
        allocatorNamed(name, kind);
        return;
    }
    std::vector<std::string_view> names;
    std::ranges::transform(kind.allocators, std::back_inserter(names), &AllocatorEntry::name);
    throw InputError(fmt::format(
        R"(allocator "{}" is for {} machines, and this one is {}; use one of: {})", name,
        owners.front()->name, kind.noun.empty() ? "not" : kind.noun, fmt::join(names, ", ")));
}

} // namespace toroscope
