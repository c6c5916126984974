#pragma once

#include "ui/views/charts/gantt_picture.h"
#include "ui/views/charts/time_view.h"

// What a Gantt chart draws and says around its picture.

namespace toroscope::plot {

/// The rectangles that a stretch covers, each large enough to see; none when it is out of view.
std::vector<QRect> blocksOf(const series::Stretch& stretch, const series::RunSeries& series,
                            const UnitRows& rows, const GanttWindow& window);

/// Pales the picture, and draws the job over it with a line for the time that it waited.
void drawEmphasisedJob(QPainter& painter, JobId job, const series::RunSeries& series,
                       const UnitRows& rows, const GanttWindow& window);

/// Puts a failure's sign where it stopped a job, unless the signs would hide the picture.
void drawStops(QPainter& painter, const series::RunSeries& series, const UnitRows& rows,
               const GanttWindow& window, Time until);

/// Marks where jobs were preempted, timed out or moved, unless the marks would hide the picture.
void drawInterruptions(QPainter& painter, std::span<const series::Stretch> stretches,
                       const series::RunSeries& series, const UnitRows& rows,
                       const GanttWindow& window, Time until);

/// Names the stretches that have room for it, if there are few enough to read. What comes
/// after `until` is not in sight.
void drawJobNames(QPainter& painter, std::span<const series::Stretch> stretches,
                  const FollowedRun& run, const UnitRows& rows, const GanttWindow& window,
                  Time until);

/// Names a few of the units, or of their groups, left of the picture.
void drawUnitLabels(QPainter& painter, const RunSetup& setup, const UnitRows& rows,
                    const GanttWindow& window);

/// Rich text: the job's id and size.
QString jobHeading(const RunSetup& setup, JobId job);
/// Its name, user, queue and priority, as far as it has them, each after a line break.
QString ownerLines(const Workload& workload, JobId job);

/// Rich text about the job or the outage; empty for an idle unit.
QString spotText(const GanttPicture::Spot& spot, const FollowedRun& run);

} // namespace toroscope::plot
