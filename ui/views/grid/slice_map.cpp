#include "ui/views/grid/slice_map.h"

#include "ui/model/palette.h"
#include "ui/views/grid/node_looks.h"
#include "ui/views/picture/signs.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace toroscope {

SliceMap::SliceMap(QWidget* parent) : QWidget(parent) {
    setObjectName("slice map");
    setAccessibleName("Map of the slices");
    setToolTip("Every slice. Click one to show it");
    setCursor(Qt::PointingHandCursor);
}

void SliceMap::setSlices(const Grid& grid, const Projection& projection) {
    constexpr int kLongestSide = 108;
    m_grid = grid;
    m_hidden.clear();
    QSize cells(1, 1);
    for (int slot = projection.blockAxes(); slot < projection.axes(); ++slot) {
        const bool across = projection.runsAcross(slot);
        int& count = across ? cells.rwidth() : cells.rheight();
        m_hidden.push_back({projection.order[slot], across, count});
        count *= grid.side(projection.order[slot]);
    }
    m_cells = QImage(cells, QImage::Format_RGB32);
    m_cells.fill(colours().freeUnit);
    m_outages.clear();
    m_current = 0;
    setFixedSize(kLongestSide,
                 std::clamp(kLongestSide * cells.height() / cells.width(), 14, kLongestSide));
}

void SliceMap::setLooks(const NodeLooks& looks) {
    struct Tally {
        NodeLook top{colours().freeUnit.rgb()};
        int count = 0;
        bool outage = false;
    };
    const int columns = m_cells.width();
    std::vector<Tally> tallies(static_cast<std::size_t>(columns) * m_cells.height());
    for (PartId node = 0; node < m_grid.nodeCount(); ++node) {
        const NodeLook& look = looks.of(node);
        if (look.rank == ranks::kHollow) continue;
        const QPoint cell = cellOf(node);
        Tally& tally = tallies[cell.y() * columns + cell.x()];
        if (look.rank == ranks::kOutage)
            tally.outage = true;
        else if (look.rank > tally.top.rank)
            tally = {look, 1, tally.outage};
        else if (look.rank == tally.top.rank)
            ++tally.count;
    }
    m_outages.clear();
    const double nodesInSlice = 1.0 * m_grid.nodeCount() / std::ssize(tallies);
    for (int index = 0; index < std::ssize(tallies); ++index) {
        const auto& [top, count, outage] = tallies[index];
        const QPoint cell(index % columns, index / columns);
        const double strength = top.rank > ranks::kBody ? 1 : 0.3 + 0.7 * count / nodesInSlice;
        m_cells.setPixel(cell, mixed(colours().freeUnit, top.colour, strength).rgb());
        if (outage) m_outages.push_back(cell);
    }
    update();
}

void SliceMap::setCurrent(PartId node) {
    m_current = node;
    update();
}

QPoint SliceMap::positionOf(PartId node) const {
    return boxOf(cellOf(node)).center().toPoint();
}

QPoint SliceMap::cellOf(PartId node) const {
    QPoint cell;
    for (const auto& [axis, across, cells] : m_hidden)
        (across ? cell.rx() : cell.ry()) += m_grid.coordinate(node, axis) * cells;
    return cell;
}

QRectF SliceMap::boxOf(QPoint cell) const {
    const QSizeF each(1.0 * width() / m_cells.width(), 1.0 * height() / m_cells.height());
    return {QPointF(cell.x() * each.width(), cell.y() * each.height()), each};
}

void SliceMap::paintEvent(QPaintEvent* /*event*/) {
    constexpr std::size_t kMostSigns = 150;
    if (m_cells.isNull()) return;
    QPainter painter(this);
    painter.drawImage(rect(), m_cells);
    painter.setPen(colours().paper);
    const QSizeF each = boxOf({}).size();
    for (int column = 1; each.width() >= 5 && column < m_cells.width(); ++column)
        painter.drawLine(QLineF(column * each.width(), 0, column * each.width(), height()));
    for (int row = 1; each.height() >= 5 && row < m_cells.height(); ++row)
        painter.drawLine(QLineF(0, row * each.height(), width(), row * each.height()));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPoint cell : m_outages) {
        if (m_outages.size() > kMostSigns)
            painter.fillRect(boxOf(cell), colours().failure);
        else
            paintFailureSign(painter, boxOf(cell).center(), 4);
    }
    paintRing(painter, QPolygonF(boxOf(cellOf(m_current)).adjusted(1, 1, -0.5, -0.5)), 2);
}

void SliceMap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void SliceMap::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    const int column = std::clamp(event->pos().x(), 0, width() - 1) * m_cells.width() / width();
    const int row = std::clamp(event->pos().y(), 0, height() - 1) * m_cells.height() / height();
    PartId node = 0;
    for (const auto& [axis, across, cells] : m_hidden)
        node += (across ? column : row) / cells % m_grid.side(axis) * m_grid.stride(axis);
    emit sliceWanted(node);
}

} // namespace toroscope
