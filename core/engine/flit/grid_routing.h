#pragma once

#include "core/base/random.h"
#include "core/engine/flit/fabric.h"
#include "core/machine/grid/grid.h"

// Routes over a mesh or torus, whose links are numbered as the Grid's directed links.

namespace toroscope::flit {

/// The dateline of a ring is the link that joins its ends. With it on, a worm whose leg crosses it
/// takes the upper virtual channels for that leg, and any other the lower. No leg is longer than
/// half the ring, so neither half is used all the way round, and no circle of waiting can close.
enum class Dateline : std::uint8_t { On, Off };

Fabric fabricOf(const Grid& grid, const RouterModel& model);
bool hasRings(const Grid& grid);

/// Replaces `route` with the dimension-order route. Half way round a ring it goes the + way or,
/// with `ties`, either.
void routeInOrder(const Grid& grid, PartId from, PartId to, Dateline dateline,
                  std::vector<Crossing>& route, Random* ties = nullptr);

/// Replaces `route` with as much of the start of `path` as one worm can take without risk of
/// deadlock: the axes in order, one way along each, and at most half way round a ring.
void routeWhileInOrder(const Grid& grid, std::span<const Hop> path, std::vector<Crossing>& route);

} // namespace toroscope::flit
