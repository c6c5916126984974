#pragma once

#include "core/allocate/bitboard.h"
#include "core/allocate/registry.h"

namespace toroscope {

PositionSets setsOf(const Orders& orders);

/// The partition that visits exactly `orders`, wired with the fewest available links, if its units
/// are available and it can be wired.
std::optional<Placement> placeAt(const Machine& machine, const PartSet& available,
                                 const Orders& orders, Topology topology);

/// The same for position sets, in the cheapest order.
std::optional<Placement> placeOn(const Machine& machine, const PartSet& available,
                                 const PositionSets& sets, Topology topology);

/// The units alone, in ascending order and with no links: for drawing what cannot be wired.
Placement outlineOf(const Machine& machine, const PositionSets& sets, Topology topology);

/// Places pinned requests itself, and leaves the rest to `allocator`.
AllocatorPtr honouringPins(AllocatorPtr allocator, const AllocatorContext& context);

} // namespace toroscope
