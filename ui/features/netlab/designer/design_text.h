#pragma once

#include "core/lab/design/designer.h"
#include "ui/views/plot/plot.h"

// What the designer's tab shows of two designs, besides their drawings.

namespace toroscope {

/// The verdict, and the figures side by side.
QString designSummaryMarkup(const design::Designs& designs);
QString designBillsMarkup(const design::Designs& designs);
Plot costPerNodePlot(const design::Designs& designs);

} // namespace toroscope
