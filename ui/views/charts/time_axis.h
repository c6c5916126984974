#pragma once

#include "core/analysis/series/failure_records.h"
#include "core/analysis/series/ticks.h"
#include "ui/views/charts/time_unit.h"

#include <QRect>

class QColor;
class QPainter;

namespace toroscope::plot {

/// A span of time laid across a rectangle.
struct TimeAxis {
    QRect area;
    Time from{};
    Time to{1};

    Time span() const { return to - from; }
    /// Times outside the span are moved to its ends.
    double xOf(Time time) const;
    Time timeAt(double x) const;
    /// The part of the area between two times, at least `leastWidth` wide.
    QRectF between(Time start, Time end, double leastWidth = 0) const;
    /// As many as the painter's font has room to label.
    std::vector<series::TimeTick> ticks(const QPainter& painter, const RunSetup& setup) const;
};

/// A rule along the bottom of the area, with ticks and their labels below it. With a `unit`, they
/// count from day 0 in that alone.
void drawTimeLabels(QPainter& painter, const TimeAxis& axis, const RunSetup& setup,
                    std::optional<TimeUnit> unit = {});
/// Pales all that comes after the cursor.
void fadeAfter(QPainter& painter, const TimeAxis& axis, Time cursor, double paleness);
void drawCursor(QPainter& painter, const TimeAxis& axis, Time cursor);

inline constexpr int kFailureLaneHeight = 9;

void drawFailureCross(QPainter& painter, QPointF centre, const QColor& colour);
/// Marks the failures up to `until` in a lane above the area: a cross each, or where crosses would
/// crowd, a comb whose teeth grow with their number. A drain is a triangle, and a maintenance
/// window a bar, even past `until`.
void drawFailures(QPainter& painter, const TimeAxis& axis, const RunSetup& setup,
                  const series::FailureRecords& failures, Time until, const QColor& colour);
/// Names the failures, or else the window or the drain, up to `until` that are marked near `x`;
/// empty when there are none.
std::string failuresNear(const TimeAxis& axis, double x, const RunSetup& setup,
                         const series::FailureRecords& failures, Time until);

} // namespace toroscope::plot
