#pragma once

#include <QColor>
#include <QList>
#include <QPointF>

#include <memory>
#include <vector>

class QChart;
class QGraphicsScene;
class QLineSeries;
class QPainter;
class QRect;
class QValueAxis;

namespace toroscope::plot {

struct CurveLook {
    QColor colour;
    double width = 0; ///< of the line; 0 fills the area below it instead
    bool operator==(const CurveLook&) const = default;
};

struct Curve {
    CurveLook look;
    QList<QPointF> points; ///< x runs from 0 to 1
};

/// A bare Qt Charts plot. Its labels and legend are left to the caller: the library's own need
/// more height than the strip has, and laying them out takes longer than drawing the curves.
class CurvePlot {
public:
    CurvePlot();
    ~CurvePlot();

    /// Later curves cover earlier ones. The y axis runs from 0 to `top`.
    void draw(QPainter& painter, const QRect& area, const std::vector<Curve>& curves, double top);

private:
    void addSeries(const CurveLook& look);

    std::unique_ptr<QGraphicsScene> m_scene;
    QChart* m_chart;
    QValueAxis* m_x;
    QValueAxis* m_y;
    std::vector<CurveLook> m_looks;
    std::vector<QLineSeries*> m_lines;
};

} // namespace toroscope::plot
