#include "ui/views/charts/chart_scene.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QCoreApplication>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegendMarker>
#include <QLineSeries>
#include <QPainter>
#include <QScatterSeries>

#include <algorithm>
#include <array>

namespace toroscope::plot {
namespace {

QScatterSeries* newMarkers(const CurveLook& look) {
    constexpr std::array<std::pair<QScatterSeries::MarkerShape, int>, 5> kShapesAndSizes{
        {{QScatterSeries::MarkerShapeCircle, 8},
         {QScatterSeries::MarkerShapeRectangle, 7},
         {QScatterSeries::MarkerShapeTriangle, 9},
         {QScatterSeries::MarkerShapeRotatedRectangle, 10},
         {QScatterSeries::MarkerShapeStar, 11}}};
    const auto [shape, size] = kShapesAndSizes[*look.marker % kShapesAndSizes.size()];
    auto* markers = new QScatterSeries;
    markers->setMarkerShape(shape);
    markers->setMarkerSize(look.markerScale * (look.quoted ? size + 3 : size));
    markers->setPen(look.quoted ? QPen(look.colour, 1.2) : QPen(Qt::NoPen));
    markers->setBrush(seeThrough(look.colour, look.quoted ? 0 : 1));
    // When the shapes come round again, they must still differ without their colours.
    if (!look.quoted && *look.marker / kShapesAndSizes.size() % 2 == 1) {
        markers->setPen(QPen(colours().ink, 1));
        markers->setBrush(mixed(look.colour, colours().paper, 0.65));
    }
    return markers;
}

// Only a category axis takes any label at any place, such as a date, or 1, 2, 5 on a log scale.
void setUpAxis(QCategoryAxis& axis, const ChartAxis& wanted, const QFont& font) {
    for (const QString& label : axis.categoriesLabels())
        axis.remove(label);
    axis.setStartValue(-1);
    // Qt drops a label that it has had before, such as 12:00 on a second day.
    for (const auto& [share, label] : wanted.ticks)
        axis.append(label.toHtmlEscaped() + QString("<!--%1-->").arg(axis.count()), share);
    axis.setVisible(!wanted.ticks.empty());
    axis.setLabelsAngle(wanted.turned ? -90 : 0);
    axis.setLabelsFont(font);
    axis.setLabelsColor(colours().mutedInk);
    axis.setLinePen(QPen(colours().freeLink));
    axis.setGridLinePen(wanted.grid ? QPen(colours().gridLine) : QPen(Qt::NoPen));
}

// Qt would wait for the event loop, and then do it once more.
void layOutNow(QGraphicsWidget& widget) {
    widget.layout()->invalidate();
    widget.layout()->activate();
    QCoreApplication::removePostedEvents(&widget, QEvent::LayoutRequest);
}

QRectF textBoundsIn(const QGraphicsItem& item) {
    if (!item.isVisible()) return {};
    QRectF bounds = item.type() == QGraphicsTextItem::Type ? item.sceneBoundingRect() : QRectF();
    for (const QGraphicsItem* child : item.childItems())
        bounds |= textBoundsIn(*child);
    return bounds;
}

} // namespace

ChartScene::ChartScene() : m_scene(std::make_unique<QGraphicsScene>()), m_chart(new QChart) {
    m_scene->setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene->addItem(m_chart);
    m_chart->setBackgroundVisible(false);
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->legend()->detachFromChart(); // or it keeps to one row, and cuts the names short
    m_chart->legend()->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->legend()->setMarkerShape(QLegend::MarkerShapeFromSeries);
    m_chart->legend()->hide();
    for (const Qt::Alignment side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QCategoryAxis;
        axis->setRange(0, 1);
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        axis->setLineVisible(side == Qt::AlignBottom); // ticks at the left would touch their labels
        m_chart->addAxis(axis, side);
    }
}

ChartScene::~ChartScene() = default;

void ChartScene::addSeries(const CurveLook& look) {
    QAbstractSeries* series = nullptr;
    if (look.marker) {
        series = m_series.emplace_back(newMarkers(look));
    } else {
        auto* line = new QLineSeries;
        line->setPen(QPen(look.colour, look.width, look.quoted ? Qt::DashLine : Qt::SolidLine));
        series = m_series.emplace_back(line);
        if (look.width == 0) {
            auto* area = new QAreaSeries(line);
            line->setParent(area);
            area->setPen(QPen(Qt::NoPen));
            area->setBrush(look.colour);
            series = area;
        }
    }
    series->setName(look.name.toHtmlEscaped());
    m_chart->addSeries(series);
    for (QAbstractAxis* axis : m_chart->axes())
        series->attachAxis(axis);
    QLegendMarker& key = *m_chart->legend()->markers(series).front();
    key.setVisible(!look.name.isEmpty());
    // An area has no shape of its own to lend, and its key would be left empty.
    if (series->type() == QAbstractSeries::SeriesTypeArea)
        key.setShape(QLegend::MarkerShapeRectangle);
    m_looks.push_back(look);
}

void ChartScene::setCurves(const std::vector<Curve>& curves) {
    if (!std::ranges::equal(curves, m_looks, {}, &Curve::look)) {
        m_chart->removeAllSeries();
        m_looks.clear();
        m_series.clear();
        for (const Curve& curve : curves)
            addSeries(curve.look);
        // Or a marker on the edge of the plot is cut in half.
        for (QGraphicsItem* item : m_chart->childItems())
            item->setFlag(QGraphicsItem::ItemClipsChildrenToShape, false);
    }
    for (std::size_t index = 0; index < curves.size(); ++index)
        m_series[index]->replace(curves[index].points);
}

int ChartScene::placeLegend(const QRect& room, const QFont& font) {
    QLegend& legend = *m_chart->legend();
    legend.setFont(font);
    legend.setLabelColor(colours().ink);
    legend.show();
    const auto boundsAt = [&](int width) {
        legend.setGeometry(room.left(), room.top(), width, room.height());
        layOutNow(legend);
        return textBoundsIn(legend);
    };
    // Qt ends a row as if the next name were as wide as the last, so the best box must be sought.
    int width = room.width() * 4 / 3;
    QRectF bounds = boundsAt(width);
    while (bounds.right() > room.right() + 1 && width > room.width() / 2)
        bounds = boundsAt(width -= 24);
    m_legendIsWhole = bounds.bottom() <= room.bottom() && bounds.right() <= room.right() + 8;
    for (auto markers = legend.markers(); bounds.bottom() > room.bottom() && !markers.empty();) {
        markers.takeLast()->setVisible(false);
        bounds = boundsAt(width);
    }
    return bounds.isEmpty() ? 0 : qRound(bounds.bottom()) - room.top();
}

QRectF ChartScene::layOut(const Layout& layout) {
    if (layout == m_layout) return m_chart->plotArea();
    m_layout = layout;
    for (QAbstractAxis* axis : m_chart->axes())
        setUpAxis(static_cast<QCategoryAxis&>(*axis),
                  axis->orientation() == Qt::Horizontal ? layout.x : layout.y, layout.font);
    m_chart->setMargins({layout.frame.left(), layout.frame.top(), 0, 0});
    m_chart->setPlotArea(layout.area);
    m_chart->resize(layout.frame.right() + 1, layout.frame.bottom() + 1);
    layOutNow(*m_chart);
    return m_chart->plotArea();
}

void ChartScene::paint(QPainter& painter) const {
    const QRectF bounds = m_scene->itemsBoundingRect().toAlignedRect();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    m_scene->render(&painter, bounds, bounds);
    painter.restore();
}

} // namespace toroscope::plot
