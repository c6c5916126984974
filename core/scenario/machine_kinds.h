#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

// Each is one file: switched_kind.cpp and so on.
const MachineKind& switchedKind();
const MachineKind& podKind();
const MachineKind& flatKind();
const MachineKind& gridKind();
const MachineKind& slurmKind();

/// The registry, in the order in which menus list the networks.
std::span<const MachineKind* const> machineKinds();

const MachineKind& kindOf(const Scenario& scenario);
const NetworkEntry& networkOf(const Scenario& scenario);
/// For one of the settings that only some networks have.
bool networkHas(const Scenario& scenario, std::string_view setting);
/// The kinds that have an allocator of that name.
std::vector<const MachineKind*> kindsWithAllocator(std::string_view name);
/// Throws InputError unless the kind has it, saying whose it is.
void checkAllocator(std::string_view name, const MachineKind& kind);

} // namespace toroscope
