#pragma once

#include "core/analysis/whatif/effects.h"
#include "ui/views/plot/plot.h"

namespace toroscope {

/// The work lost or gained against the time since the change, with its band. It has no points if
/// the repeats cover different spans.
Plot effectPlot(const Effects& effects);

} // namespace toroscope
