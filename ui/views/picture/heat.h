#pragma once

#include "core/analysis/whatif/impact.h"

#include <QColor>
#include <QString>

namespace toroscope {

/// What losing each part would do, by PartId.
using HeatPtr = std::shared_ptr<const std::vector<Impact::Level>>;

/// A number of parts for each level.
using HeatCounts = std::array<int, kImpactLevels>;

/// Blues where only waiting jobs suffer, then amber, purple and near ink where one stops. They
/// differ in lightness, which needs no colour vision; none is a failure's red.
QColor heatColour(Impact::Level level);
/// From 0 for harmless to 1 for the worst, for sizes that grow with the harm.
constexpr double severityOf(Impact::Level level) {
    return static_cast<int>(level) / (kImpactLevels - 1.0);
}
/// "Stops a job: rewired"
QString heatCaption(Impact::Level level);

} // namespace toroscope
