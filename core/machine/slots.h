#pragma once

#include "core/machine/machine.h"

namespace toroscope {

// For machines whose units are slots: the GPUs or cores of hosts that jobs may share. With one unit
// to a host, each of these does the obvious thing.

/// The same number of slots on each of as few hosts as will do, unless the need says how many.
RequestOrRefusal slotsFor(const Machine& machine, const Need& need);
int freeSlotsOn(const Machine& machine, const PartSet& available, int host);
/// A bit for each host that has room for its share of the request.
PartSet hostsWithRoom(const Machine& machine, const PartSet& available, const Request& request);
/// The lowest free slots on each of those hosts, which must have room.
Placement placementOnHosts(const Machine& machine, const PartSet& available,
                           std::span<const int> hosts, const Request& request);

} // namespace toroscope
