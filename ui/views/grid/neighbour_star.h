#pragma once

#include "core/machine/grid/grid.h"
#include "ui/widgets/qt_classes.h"

#include <QLineF>
#include <QPolygonF>
#include <QString>

namespace toroscope {

class Subject;
struct GridContent;

/// An inset of the selected node with all its links and neighbours, which the picture itself may
/// hide or draw too small to point at.
class NeighbourStar {
public:
    static constexpr double kTitleHeight = 20;

    /// In the upper left corner of the view, `side` pixels wide.
    NeighbourStar(const Grid& grid, PartId node, double side);

    const QRectF& card() const { return m_card; }
    bool covers(QPointF point) const { return m_card.contains(point); }
    /// The node itself, wherever there is nothing else.
    PartId partAt(QPointF point) const;
    /// A node's outline or a link's course; empty if it is not in the star.
    QPolygonF shapeOf(PartId part) const;
    void paint(QPainter& painter, const Subject& subject, const GridContent& content) const;

private:
    struct Spoke {
        Hop hop;
        PartId link;
        QPointF end;
    };

    QLineF lineOf(const Spoke& spoke) const;
    void paintNode(QPainter& painter, const Subject& subject, PartId node, QPointF centre,
                   const QString& label) const;

    PartId m_node;
    QRectF m_card;
    QPointF m_centre;
    double m_nodeRadius;
    std::vector<Spoke> m_spokes;
};

/// "+x" or "−w"
QString hopLabel(const Hop& hop);

} // namespace toroscope
