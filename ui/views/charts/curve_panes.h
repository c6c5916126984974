#pragma once

#include "ui/views/charts/chart_pane.h"

namespace toroscope::plot {

// The charts that show one figure over time, with a curve for each run.

std::unique_ptr<ChartPane> makeUtilizationPane(const StripData& data);
std::unique_ptr<ChartPane> makeQueuePane(const StripData& data);
std::unique_ptr<ChartPane> makeFragmentationPane(const StripData& data);

} // namespace toroscope::plot
