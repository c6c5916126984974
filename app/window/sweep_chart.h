#pragma once

#include "app/window/arguments.h"

namespace toroscope {

/// Saves the chart of the sweep whose journal was named, with no window. Throws InputError.
void exportSweepChart(const WindowArguments& arguments, const ExportRequest& request);

} // namespace toroscope
