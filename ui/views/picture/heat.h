#pragma once

#include "ui/model/heat_map.h"

#include <QColor>

namespace toroscope {

/// A number of parts for each level.
using HeatCounts = std::array<int, kImpactLevels>;

/// Blues where only waiting jobs suffer, then amber, purple and near ink where one stops. They
/// differ in lightness, which needs no colour vision; none is a failure's red.
QColor heatColour(Impact::Level level);
/// From 0 for harmless to 1 for the worst, for sizes that grow with the harm.
constexpr double severityOf(Impact::Level level) {
    return static_cast<int>(level) / (kImpactLevels - 1.0);
}

} // namespace toroscope
