#pragma once

#include "ui/views/grid/projection.h"

#include <QImage>
#include <QWidget>

namespace toroscope {

class NodeLooks;

/// A cell for each slice, laid out as the nested projection lays out its blocks, and coloured by
/// what stands out in it. Click or drag to go there.
class SliceMap : public QWidget {
    Q_OBJECT

public:
    explicit SliceMap(QWidget* parent = nullptr);

    void setSlices(const Grid& grid, const Projection& projection);
    void setLooks(const NodeLooks& looks);
    void setCurrent(PartId node);
    /// The middle of the cell of this node's slice.
    QPoint positionOf(PartId node) const;

signals:
    /// A node of the slice.
    void sliceWanted(toroscope::PartId node);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct HiddenAxis {
        int axis;
        bool across;
        int cells; ///< how many one step along it moves
    };

    QPoint cellOf(PartId node) const;
    QRectF boxOf(QPoint cell) const;

    Grid m_grid{{1}, 0};
    std::vector<HiddenAxis> m_hidden;
    QImage m_cells;
    std::vector<QPoint> m_outages;
    PartId m_current = 0;
};

} // namespace toroscope
