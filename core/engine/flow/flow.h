#pragma once

#include "core/engine/flow/footprint.h"
#include "core/machine/grid/communication.h"
#include "core/machine/grid/routes.h"

// The flow model: what a job's messages put on each link, and how long they then take.

namespace toroscope {

/// `ranks` are the job's nodes in rank order. Messages to or from a cut-off node are not defined.
Footprint footprintOf(const Routes& routes, Pattern pattern, std::span<const PartId> ranks);

/// Whether the footprint has load on a link that these routes go round.
bool needsDetour(const Routes& routes, const Footprint& footprint);

/// The largest total on a link that the footprint uses, in flits, and at least 1.
double crowdingOf(const Grid& grid, const Footprint& footprint, std::span<const Load> totals);

/// The message time of a job that is alone on the most compact box of its size, with every link
/// working.
double compactMessageTime(const Grid& grid, const Communication& communication, int size);

} // namespace toroscope
