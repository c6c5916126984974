#pragma once

#include "core/analysis/whatif/impact.h"

#include <QString>

#include <array>
#include <memory>
#include <vector>

namespace toroscope {

/// What losing each part would do, in six levels, and the words for them.
struct HeatMap {
    std::vector<Impact::Level> levels; ///< by PartId
    QString title;
    std::array<QString, kImpactLevels> captions;

    const QString& captionOf(Impact::Level level) const {
        return captions[static_cast<int>(level)];
    }
    bool operator==(const HeatMap&) const = default;
};

using HeatPtr = std::shared_ptr<const HeatMap>;

/// For the levels that ImpactGauge::weakSpots gives.
HeatPtr weakSpotMap(const Machine& machine, std::vector<Impact::Level> levels);

} // namespace toroscope
