#include "ui/views/grid/neighbour_star.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/views/grid/grid_content.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/distance.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

namespace toroscope {
QString hopLabel(const Hop& hop) {
    return QString(hop.backward ? "−" : "+") + axisName(hop.axis);
}

NeighbourStar::NeighbourStar(const Grid& grid, PartId node, double side) : m_node(node) {
    m_card = {6, 6, side, side + kTitleHeight};
    m_centre = m_card.center() + QPointF(0, kTitleHeight / 2 - 2);
    m_nodeRadius = side * (grid.axes() > 6 ? 0.066 : 0.082);
    for (const Hop& hop : grid.neighbours(node)) {
        const double degrees = 180.0 * hop.axis / grid.axes() + (hop.backward ? 180 : 0);
        m_spokes.push_back(
            {hop, grid.linkOf(hop),
             m_centre + QLineF::fromPolar(side / 2 - m_nodeRadius - 6, degrees).p2()});
    }
}

QLineF NeighbourStar::lineOf(const Spoke& spoke) const {
    const QLineF whole(m_centre, spoke.end);
    const double share = m_nodeRadius / whole.length();
    return {whole.pointAt(share), whole.pointAt(1 - share)};
}

PartId NeighbourStar::partAt(QPointF point) const {
    PartId found = m_node;
    double nearest = 5;
    if (QLineF(point, m_centre).length() <= m_nodeRadius) return found;
    for (const Spoke& spoke : m_spokes) {
        if (QLineF(point, spoke.end).length() <= m_nodeRadius) return spoke.hop.to;
        if (const double away = approachOf(point, m_centre, spoke.end).distance; away < nearest) {
            nearest = away;
            found = spoke.link;
        }
    }
    return found;
}

QPolygonF NeighbourStar::shapeOf(PartId part) const {
    if (part == m_node) return circleAround(m_centre, m_nodeRadius);
    for (const Spoke& spoke : m_spokes) {
        if (part == spoke.hop.to) return circleAround(spoke.end, m_nodeRadius);
        if (part == spoke.link) return QPolygonF{lineOf(spoke).p1(), lineOf(spoke).p2()};
    }
    return {};
}

void NeighbourStar::paint(QPainter& painter, const Subject& subject,
                          const GridContent& content) const {
    paintCard(painter, m_card);
    painter.setFont(sizedFont(painter.font(), 11, true));
    paintCentredText(
        painter, {m_centre.x(), m_card.top() + kTitleHeight / 2 + 2},
        QFontMetricsF(painter.font())
            .elidedText(partCaption(subject.machine(), m_node), Qt::ElideLeft, m_card.width() - 6),
        colours().ink);
    for (const Spoke& spoke : m_spokes) {
        const bool down = subject.isDown(spoke.link);
        QPen pen(axisColour(spoke.hop.axis), 2.2);
        if (down) {
            pen = QPen(colours().failure, 2, Qt::DotLine);
        } else if (subject.hasHeat()) {
            pen = QPen(heatColour(subject.heatOf(spoke.link)), 3);
        } else if (const auto& loads = content.loads) {
            const double share = loads->on(spoke.hop) / loads->top();
            pen = share > 0 ? QPen(loadColour(share), 2.5 + 3 * share) : QPen(colours().rule, 1.6);
        }
        painter.setPen(pen);
        painter.drawLine(lineOf(spoke));
        if (down) paintFailureSign(painter, lineOf(spoke).pointAt(0.6), 5);
        paintNode(painter, subject, spoke.hop.to, spoke.end, hopLabel(spoke.hop));
    }
    paintNode(painter, subject, m_node, m_centre, {});
    paintRing(painter, circleAround(m_centre, m_nodeRadius), 2);
}

void NeighbourStar::paintNode(QPainter& painter, const Subject& subject, PartId node,
                              QPointF centre, const QString& label) const {
    const RunningJob* holder = subject.holderOf(node);
    QColor fill = holder ? jobColour(subject.snapshot(), holder->job) : colours().freeUnit;
    if (subject.isDown(node)) fill = colours().failure;
    if (subject.isCutOff(node)) fill = colours().cutOff;
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawEllipse(centre, m_nodeRadius, m_nodeRadius);
    painter.setFont(sizedFont(painter.font(), m_nodeRadius * 0.92, true));
    paintCentredText(painter, centre - QPointF(0, 1), label, textColourOn(fill));

    const QPointF corner = centre + QPointF(0.75, -0.75) * m_nodeRadius;
    if (subject.isCutOff(node))
        paintCutOffSign(painter, corner, 5);
    else if (subject.healthOf(node) != Health::Working)
        (subject.isDown(node) ? paintFailureSign : paintDrainSign)(painter, corner, 5);
}

} // namespace toroscope
