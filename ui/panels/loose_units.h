#pragma once

#include "core/machine/placement.h"

#include <algorithm>

namespace toroscope {

/// For drawing some units that make no partition: it has no order and no links.
inline Placement placementOfUnits(std::vector<PartId> units) {
    std::ranges::sort(units);
    Placement placement{.unitCount = static_cast<int>(units.size())};
    for (const PartId unit : units)
        placement.parts.add(unit);
    return placement;
}

} // namespace toroscope
