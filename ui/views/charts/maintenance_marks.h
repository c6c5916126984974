#pragma once

#include "ui/views/charts/gantt_picture.h"

// How the charts show planned maintenance.

namespace toroscope::plot {

QColor maintenanceColour();

/// Those that overlap a span of time.
std::vector<const TimedEvent*> windowsBetween(const RunSetup& setup, Time from, Time to);
/// The one among them that took the unit down, if any did.
const TimedEvent* windowBehind(const series::Downtime& downtime,
                               std::span<const TimedEvent* const> windows);

/// Frames each window's units and names it, however far the run has been simulated.
void drawWindowFrames(QPainter& painter, const RunSetup& setup, const UnitRows& rows,
                      const GanttWindow& view);

} // namespace toroscope::plot
