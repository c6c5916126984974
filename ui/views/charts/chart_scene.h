#pragma once

#include "ui/model/palette.h"

#include <QFont>
#include <QList>
#include <QRectF>

#include <memory>
#include <optional>
#include <vector>

class QChart;
class QGraphicsScene;
class QPainter;
class QXYSeries;

namespace toroscope::plot {

struct CurveLook {
    QColor colour;
    double width = 0;          ///< of the line; 0 fills the area below it instead
    std::optional<int> marker; ///< draws the points alone, in the shape of this number
    bool quoted = false;       ///< dashed, or hollow
    QString name;              ///< with none, it is not in the legend
    double markerScale = 1;
    bool operator==(const CurveLook&) const = default;
};

struct Curve {
    CurveLook look;
    QList<QPointF> points;
};

struct ChartAxis {
    std::vector<std::pair<double, QString>> ticks; ///< rising; with none, it is hidden
    bool grid = true;
    bool turned = false; ///< its labels read upwards
    bool operator==(const ChartAxis&) const = default;
};

/// The one chart: Qt Charts' series, axes, grid and legend, for any painter. Points and ticks run
/// from 0 to 1 along each axis, rectangles are the painter's, and all text is plain.
class ChartScene {
public:
    struct Layout {
        QRect frame; ///< holds the plot and its axes
        ChartAxis x;
        ChartAxis y;
        QFont font;
        QRect area; ///< of the plot; by default, what the axes leave of the frame
        Look look = presentLook();
        bool operator==(const Layout&) const = default;
    };

    ChartScene();
    ~ChartScene();

    /// Later curves cover earlier ones. It is quick while their looks stay the same.
    void setCurves(const std::vector<Curve>& curves);
    /// Shows the named curves from the top of `room`, as many as fit. Returns the height used.
    int placeLegend(const QRect& room, const QFont& font);
    bool isLegendWhole() const { return m_legendIsWhole; }
    /// Returns the plot's area. It costs nothing while the layout stays the same.
    QRectF layOut(const Layout& layout);
    void paint(QPainter& painter) const;

private:
    void addSeries(const CurveLook& look);

    std::unique_ptr<QGraphicsScene> m_scene;
    QChart* m_chart;
    Layout m_layout;
    bool m_legendIsWhole = true;
    std::vector<CurveLook> m_looks;
    std::vector<QXYSeries*> m_series;
};

} // namespace toroscope::plot
