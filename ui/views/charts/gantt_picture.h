#pragma once

#include "core/analysis/series/run_series.h"
#include "ui/views/charts/time_axis.h"
#include "ui/views/charts/unit_rows.h"

#include <QImage>

namespace toroscope::plot {

/// The part of a Gantt chart that is in view: time across, and rows of units down.
struct GanttWindow : TimeAxis {
    double firstRow = 0;
    double rowCount = 1;

    double yOf(double row) const {
        return area.top() + (row - firstRow) * area.height() / rowCount;
    }
    /// The row in the middle of that line of pixels.
    int rowAt(int y) const {
        return static_cast<int>(firstRow + (y + 0.5 - area.top()) * rowCount / area.height());
    }
};

/// The body of a Gantt chart. Each pixel shows what one unit did at one time, so that the cost
/// follows the size of the picture and not the number of jobs.
class GanttPicture {
public:
    /// What a pixel shows.
    struct Spot {
        std::optional<series::Stretch> stretch;
        std::optional<series::Downtime> downtime;
    };

    GanttPicture(const series::RunSeries& series, const UnitRows& rows, const GanttWindow& window);

    const QImage& image() const { return m_image; }
    const std::vector<series::Stretch>& stretches() const { return m_stretches; }
    /// For a vector drawing.
    void paintAsRectangles(QPainter& painter, const QRect& area) const;
    /// The point is in the window's area.
    Spot spotAt(QPoint point) const;

private:
    /// Lines or columns of pixels, from the first to just before the second.
    using Pixels = std::pair<int, int>;

    Pixels columnsOf(Time from, Time to) const;
    Pixels linesOfRow(int row) const;
    void chooseStretches(const series::RunSeries& series);
    void placeStretches(const series::RunSeries& series, const UnitRows& rows);
    void placeDowntimes(const series::RunSeries& series, const UnitRows& rows);
    void fill(Pixels columns, Pixels lines, std::int32_t owner);
    void colourIn();

    GanttWindow m_window;
    JobColours m_colours;
    Time m_known;
    int m_columnWidth = 1;
    std::vector<series::Stretch> m_stretches;
    std::vector<series::Downtime> m_downtimes;
    std::vector<QRgb> m_hatches; ///< for each downtime
    /// For each pixel: 0 when idle, n for the nth stretch, and −n for the nth downtime.
    std::vector<std::int32_t> m_owners;
    QImage m_image;
};

} // namespace toroscope::plot
