#pragma once

#include "core/network/grid.h"

#include <string_view>

namespace toroscope {

// The grid's side of targets.h. Names are in lower case, with no spaces. Each gives nothing for a
// name that is not one of the grid's.

/// A node "3,0,7,1,2", or the nodes of a plane "z=3".
PartList gridNodesNamed(const Grid& grid, std::string_view name);

/// A link "3,0-4,0", its ends in either order; or every link of the routers of the nodes named.
PartList gridLinksNamed(const Grid& grid, std::string_view name);

} // namespace toroscope
