#pragma once

#include "core/studies/experiment/results.h"
#include "ui/views/plot/plot.h"

#include <map>

namespace toroscope {

/// Variations that are held at one level, so that a chart is not crowded: variation → level.
using HeldLevels = std::map<std::size_t, std::size_t>;

struct ExperimentPlot {
    Plot plot;
    /// The experiment's point behind each of the plot's, by curve. Published curves have none.
    std::vector<std::vector<std::size_t>> points;
};

/// The experiment's metric, with the published figures beside it.
ExperimentPlot meansPlot(const sweep::Results& results, const HeldLevels& held = {});
/// The paired differences from the baseline.
ExperimentPlot differencesPlot(const sweep::Results& results, const HeldLevels& held = {});

/// A label that is clear without the heading of its group.
QString standaloneLabel(const Setting& setting);
/// A setting's label, or the key of variants with a capital.
QString variationLabel(const sweep::Variation& variation);
/// A log by its file's name.
QString levelLabel(const sweep::Variation& variation, std::size_t level);

} // namespace toroscope
