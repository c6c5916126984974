#include "ui/charts/curve_plot.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>
#include <QValueAxis>

#include <algorithm>

namespace toroscope::plot {

CurvePlot::CurvePlot()
    : m_scene(std::make_unique<QGraphicsScene>()), m_chart(new QChart), m_x(new QValueAxis),
      m_y(new QValueAxis) {
    m_scene->setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene->addItem(m_chart);
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->addAxis(m_x, Qt::AlignBottom);
    m_chart->addAxis(m_y, Qt::AlignLeft);
    for (QValueAxis* axis : {m_x, m_y}) {
        axis->setRange(0, 1);
        axis->setTickCount(2);
        axis->hide();
    }
}

CurvePlot::~CurvePlot() = default;

void CurvePlot::addSeries(const CurveLook& look) {
    auto* line = new QLineSeries;
    QAbstractSeries* series = line;
    if (look.width > 0) {
        line->setPen(QPen(look.colour, look.width));
    } else {
        auto* area = new QAreaSeries(line);
        line->setParent(area);
        area->setPen(QPen(Qt::NoPen));
        area->setBrush(look.colour);
        series = area;
    }
    m_chart->addSeries(series);
    series->attachAxis(m_x);
    series->attachAxis(m_y);
    m_looks.push_back(look);
    m_lines.push_back(line);
}

void CurvePlot::draw(QPainter& painter, const QRect& area, const std::vector<Curve>& curves,
                     double top) {
    if (area.isEmpty()) return;
    if (!std::ranges::equal(curves, m_looks, {}, &Curve::look)) {
        m_chart->removeAllSeries();
        m_looks.clear();
        m_lines.clear();
        for (const Curve& curve : curves)
            addSeries(curve.look);
    }
    const QRectF plotArea(QPointF(), area.size());
    if (m_chart->plotArea() != plotArea) {
        m_chart->resize(area.size());
        m_chart->setPlotArea(plotArea);
    }
    m_y->setRange(0, top);
    for (std::size_t index = 0; index < curves.size(); ++index)
        m_lines[index]->replace(curves[index].points);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    m_scene->render(&painter, area, plotArea, Qt::IgnoreAspectRatio);
    painter.restore();
}

} // namespace toroscope::plot
