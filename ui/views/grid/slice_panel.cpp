#include "ui/views/grid/slice_panel.h"

#include "core/machine/names.h"
#include "ui/views/grid/slice_map.h"
#include "ui/views/picture/signs.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QSlider>

#include <algorithm>
#include <span>

namespace toroscope {

SlicePanel::SlicePanel(QWidget* parent) : QWidget(parent), m_map(new SliceMap) {
    setObjectName("slice panel");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(7, 7, 7, 5);
    layout->setSpacing(3);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(m_map, 0, 0, 1, 2, Qt::AlignCenter);
    connect(m_map, &SliceMap::sliceWanted, this, &SlicePanel::sliceWanted);
    for (int axis = 0; axis < kMaxGridAxes; ++axis) {
        const Row row = m_rows[axis] = {new QLabel, new QSlider(Qt::Horizontal)};
        row.label->setFont(sizedFont(font(), 11, true));
        row.slider->setObjectName(QString("slice ") + axisName(axis));
        row.slider->setAccessibleName(QString("Slice along ") + axisName(axis));
        row.slider->setPageStep(1);
        row.slider->setFixedWidth(64);
        layout->addWidget(row.label, axis + 1, 0);
        layout->addWidget(row.slider, axis + 1, 1);
        connect(row.slider, &QSlider::valueChanged, this, [this, axis](int at) {
            emit sliceWanted(m_current +
                             (at - m_grid.coordinate(m_current, axis)) * m_grid.stride(axis));
        });
    }
}

void SlicePanel::setSlices(const Grid& grid, const Projection& projection) {
    m_grid = grid;
    m_current = 0;
    m_map->setSlices(grid, projection);
    const auto hidden = std::span(projection.order).subspan(projection.blockAxes());
    for (int axis = 0; axis < kMaxGridAxes; ++axis) {
        const auto [label, slider] = m_rows[axis];
        const bool shown = std::ranges::find(hidden, axis) != hidden.end();
        label->setVisible(shown);
        slider->setVisible(shown);
        if (!shown) continue;
        const QSignalBlocker quiet(slider);
        slider->setRange(0, grid.side(axis) - 1);
        label->setFixedWidth(
            label->fontMetrics().horizontalAdvance(QString("w = %1").arg(grid.side(axis) - 1)) + 2);
    }
    layout()->activate();
}

void SlicePanel::setCurrent(PartId node) {
    m_current = node;
    m_map->setCurrent(node);
    for (int axis = 0; axis < m_grid.axes(); ++axis) {
        const auto [label, slider] = m_rows[axis];
        const QSignalBlocker quiet(slider);
        slider->setValue(m_grid.coordinate(node, axis));
        label->setText(QString("%1 = %2").arg(axisName(axis)).arg(m_grid.coordinate(node, axis)));
    }
}

void SlicePanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintCard(painter, rect());
}

} // namespace toroscope
