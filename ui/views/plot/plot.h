#pragma once

#include "ui/views/charts/time_unit.h"

#include <QColor>
#include <QStringList>

#include <cstdint>
#include <optional>
#include <vector>

// A chart of one figure against another, as plain data. All of its text is shown as it is.

namespace toroscope {

struct PlotPoint {
    double x = 0;
    double y = 0; ///< not finite, or not above 0 on a log axis, leaves a gap
    std::optional<std::pair<double, double>> bar; ///< an interval of y
    QString note;                                 ///< for the hover text
};

struct PlotCurve {
    /// A Band is a line whose points' bars are joined into one shaded strip. An Area is filled down
    /// to the axis, and covers the curves before it.
    enum class Style : std::uint8_t { Marked, Line, Points, Band, Area };

    QString name; ///< with none, it is not in the legend
    std::vector<PlotPoint> points;
    Style style = Style::Marked;
    /// Curves of one look share a colour and a marker. By default, each has its own.
    std::optional<int> look;
    /// Dashed and hollow: someone else's figures, or a model beside a measurement.
    bool quoted = false;
    /// An Area's hue. Each is made darker than the one before, so that they differ in grey too.
    QColor fill;

    bool isMarked() const {
        return style == Style::Marked || style == Style::Points || points.size() == 1;
    }
};

struct PlotAxis {
    enum class Scale : std::uint8_t { Linear, Log10, Log2 };
    /// A share of 1 reads "100%", and a difference of 1 between shares "100" points.
    enum class Numbers : std::uint8_t { Plain, Whole, Shares, Points };

    /// Ends the title of an axis of Points.
    static constexpr auto kPointsSuffix = " (points)";

    QString title; ///< with its unit
    Scale scale = Scale::Linear;
    Numbers numbers = Numbers::Plain;
    /// By default, round values that hold every point.
    std::optional<double> min;
    std::optional<double> max;
    /// Names for the values 0, 1, 2 and so on.
    QStringList categories;
    /// For an axis of time, which can be saved in another unit. The title names it, as "(s)".
    std::optional<TimeUnit> time;

    bool isOfShares() const { return numbers == Numbers::Shares || numbers == Numbers::Points; }
};

/// A dotted line across the chart, such as the present size or a break-even point.
struct PlotRule {
    Qt::Orientation orientation = Qt::Vertical;
    double at = 0;
    QString label;
};

struct Plot {
    QString title;
    PlotAxis x;
    PlotAxis y;
    std::vector<PlotCurve> curves;
    std::vector<PlotRule> rules;
    QString caption;   ///< small, below: where the figures come from
    QString whenEmpty; ///< said while there is no point

    int lookOf(int curve) const { return curves[curve].look.value_or(curve); }
};

} // namespace toroscope
