#pragma once

#include "ui/views/plot/plot_scale.h"
#include "ui/widgets/qt_classes.h"

#include <QFont>
#include <QRectF>

#include <memory>

namespace toroscope {

namespace plot {
class ChartScene;
}

struct PlotSpot {
    int curve;
    int point;
    bool operator==(const PlotSpot&) const = default;
};

/// A plot laid out at one size, for the screen or a file. The plot must outlive it.
/// Qt Charts has no error bars, rules or wrapped titles, so those are painted over it.
class PlotPicture {
public:
    /// The title leaves `corner` pixels free at its right.
    PlotPicture(const Plot& plot, QSize size, const QFont& font, int corner = 0);
    ~PlotPicture();

    void paint(QPainter& painter) const;
    /// Empty for a point that is off the chart.
    std::optional<QPointF> placeOf(PlotSpot spot) const;
    std::optional<PlotSpot> spotNear(QPointF point) const;
    QString hoverText(PlotSpot spot) const;

private:
    /// From 0 to 1 along each axis, for what is on the chart.
    QPointF sharesOf(int curve, double x, double y) const;
    QPointF pixelOf(QPointF shares) const;
    void fitScales(QSize room);
    void setCurves();
    void paintRules(QPainter& painter) const;
    void paintBand(QPainter& painter, int curve) const;
    void paintBarsAndValues(QPainter& painter, int curve) const;

    const Plot& m_plot;
    QSize m_size;
    QFont m_font;
    int m_line; ///< the height of a line of text
    QRect m_title;
    QRect m_xTitle;
    QRect m_yTitle;
    QRect m_caption;
    QRectF m_area;
    std::optional<PlotScale> m_x;
    std::optional<PlotScale> m_y;
    std::unique_ptr<plot::ChartScene> m_chart;
};

} // namespace toroscope
