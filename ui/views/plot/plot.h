#pragma once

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
    /// A Band is a line whose points' bars are joined into one shaded strip.
    enum class Style : std::uint8_t { Marked, Line, Points, Band };

    QString name; ///< with none, it is not in the legend
    std::vector<PlotPoint> points;
    Style style = Style::Marked;
    /// Curves of one look share a colour and a marker. By default, each has its own.
    std::optional<int> look;
    /// Dashed and hollow: someone else's figures, or a model beside a measurement.
    bool quoted = false;
};

struct PlotAxis {
    enum class Scale : std::uint8_t { Linear, Log10, Log2 };
    /// A share of 1 reads "100%", and a difference of 1 between shares "100" points.
    enum class Numbers : std::uint8_t { Plain, Whole, Shares, Points };

    QString title; ///< with its unit
    Scale scale = Scale::Linear;
    Numbers numbers = Numbers::Plain;
    /// By default, round values that hold every point.
    std::optional<double> min;
    std::optional<double> max;
    /// Names for the values 0, 1, 2 and so on. Curves are then set a little apart.
    QStringList categories;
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
};

} // namespace toroscope
