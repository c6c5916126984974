#pragma once

#include "ui/views/plot/chart_file.h"
#include "ui/views/plot/plot.h"

namespace toroscope {

/// The same plot, with its axes of time and of shares in those units.
Plot inUnits(Plot plot, const ChartUnits& units);

/// One figure of one or more plots, side by side or one above the other as the page suits. Only
/// the font's family matters.
SavableChart savablePlots(std::vector<Plot> plots, const QFont& font);

} // namespace toroscope
