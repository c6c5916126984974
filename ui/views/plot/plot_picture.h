#pragma once

#include "ui/views/plot/plot_dodge.h"
#include "ui/widgets/qt_classes.h"

#include <QFont>
#include <QRectF>

#include <memory>

namespace toroscope {

namespace plot {
class ChartScene;
struct ChartAxis;
} // namespace plot

struct PlotSpot {
    int curve;
    int point;
    bool operator==(const PlotSpot&) const = default;
};

struct PlotMedium {
    int corner = 0; ///< the pixels that the title leaves free at its right
    /// With no hover text and perhaps no colour, bare lines get a few markers too.
    bool forPrint = false;
};

/// A plot laid out at one size, for the screen or a file. The plot must outlive it.
/// Qt Charts has no error bars, rules or wrapped titles, so those are painted over it.
class PlotPicture {
public:
    PlotPicture(const Plot& plot, QSize size, const QFont& font, PlotMedium medium);
    ~PlotPicture();

    void paint(QPainter& painter) const;
    /// What there was no room for, such as "the whole legend"; empty if all is shown.
    const QString& lack() const { return m_lack; }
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
    void labelCategories(plot::ChartAxis& axis, QSize room);
    void paintRules(QPainter& painter) const;
    void paintBand(QPainter& painter, int curve) const;
    void paintBarsAndValues(QPainter& painter, int curve) const;

    const Plot& m_plot;
    QSize m_size;
    QFont m_font;
    int m_line; ///< the height of a line of text
    bool m_forPrint;
    QString m_lack;
    QRect m_title;
    QRect m_xTitle;
    QRect m_yTitle;
    QRect m_caption;
    QRectF m_area;
    std::optional<PlotScale> m_x;
    std::optional<PlotScale> m_y;
    PlotDodge m_dodge;
    double m_dodgeWidth = 1; ///< of the plot, as the dodge reckoned it
    double m_markerScale = 0;
    std::unique_ptr<plot::ChartScene> m_chart;
};

} // namespace toroscope
