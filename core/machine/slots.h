#pragma once

#include "core/machine/machine.h"

namespace toroscope {

// For machines whose units are slots: the GPUs or cores of hosts that jobs may share. With one unit
// to a host, each of these does the obvious thing.

inline constexpr std::string_view kSlotNoun = "slot";

/// Not so where a host's units are chips with places of their own.
inline bool hasSlots(const Machine& machine) {
    return machine.unitsPerHost() > 1 && machine.unitNoun() == kSlotNoun;
}
/// The units that a log's node stands for.
inline int unitsPerNode(const Machine& machine) {
    return hasSlots(machine) ? machine.unitsPerHost() : 1;
}
/// Of the whole machine. Throws InputError past kMaxUnits.
int checkedSlotCount(std::int64_t nodes, int slotsPerNode);
/// "4 slots of n5", or "n[5-6]" where they are whole nodes. The units must ascend.
std::string slotsText(const Machine& machine, std::span<const PartId> units);
/// Why the placement is not on as many nodes as the request needs, with no more than its share of
/// each, if so.
std::optional<std::string> whyWrongShare(const Machine& machine, const Placement& placement,
                                         const Request& request);

/// The same number of slots on each of as few hosts as will do, unless the need says how many.
RequestOrRefusal slotsFor(const Machine& machine, const Need& need);
int freeSlotsOn(const Machine& machine, const PartSet& available, int host);
/// A bit for each host that has room for its share of the request.
PartSet hostsWithRoom(const Machine& machine, const PartSet& available, const Request& request);
/// The lowest free slots on each of those hosts, which must have room.
Placement placementOnHosts(const Machine& machine, const PartSet& available,
                           std::span<const int> hosts, const Request& request);

} // namespace toroscope
