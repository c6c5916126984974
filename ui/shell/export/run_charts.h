#pragma once

#include "ui/shell/export/export_request.h"
#include "ui/shell/export/export_source.h"
#include "ui/views/plot/chart_file.h"

namespace toroscope {

/// One of the run's charts, for print: with titles on its axes, and without the live figures that
/// the window shows. `view` must be a chart, and the source must outlive the result.
SavableChart savableRunChart(const ExportSource& source, ExportView view);

} // namespace toroscope
