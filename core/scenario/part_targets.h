#pragma once

#include "core/engine/replay/node_map.h"

// An event's target: any name that the machine knows, `all`, a range, or hosts as Slurm lists them;
// or several of these. Each function throws InputError, with no origin. `hosts` may be null.

namespace toroscope {

/// "0-99", "z=2-4", "0-3,0,0-7", "nid[001-016]", "z=0; 3,3,3"
PartList targetUnits(const Machine& machine, const NodeMap* hosts, std::string_view target);
/// The same, but a cluster's switch is itself, and not the nodes below it.
PartList targetUnitsOrSwitches(const Machine& machine, const NodeMap* hosts,
                               std::string_view target);
/// Here only planes have ranges, since "3-4" is the link between two nodes of a grid.
PartList targetLinks(const Machine& machine, const NodeMap* hosts, std::string_view target);

/// Whether it begins as a host's name would, and not as coordinates, a line, a plane or `all`.
bool looksLikeHost(std::string_view target);

} // namespace toroscope
