#pragma once

#include "core/machine/machine.h"

#include <string_view>

namespace toroscope {

// The parts that a failure or a repair names. Both throw InputError, with the valid forms, for a
// name that is not one of this machine's.

/// A link "x:0,7:2-4", or all the links of a switch "x:0,7:2", of a line "x:0,7", or of the
/// switches in a plane "z=3". On a grid: a link "3,0-4,0", or all the links of a node's router
/// "3,0" or of the routers in a plane.
PartList linksNamed(const Machine& machine, std::string_view target);

/// A unit "3,0,7", or all the units of a line "x:0,7" or a plane "z=3". A grid has no lines.
PartList unitsNamed(const Machine& machine, std::string_view target);

/// A crossbar's links cannot: it stands for wiring that never fails.
inline bool canFail(const Machine& machine, PartId part) {
    return machine.isUnit(part) || machine.network() != Network::Crossbar;
}

} // namespace toroscope
