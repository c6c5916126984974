#include "ui/views/line/line_layout.h"

#include "ui/views/picture/distance.h"

#include <QLineF>

namespace toroscope {
namespace {

// Heights and widths at a zoom of 1.
constexpr double kSwitchRadius = 25;
constexpr double kLeadDrop = 9;
constexpr double kUnitHeight = 28;
constexpr double kUnitWidth = 56;
constexpr double kBelowSwitches = kSwitchRadius + kLeadDrop + kUnitHeight;
constexpr double kLeastHeight = 140;
constexpr double kLeastPitch = 76;

double lineZoomFor(const Line& line, const QRectF& area) {
    return std::clamp(
        std::min(area.height() / kLeastHeight, area.width() / line.length / kLeastPitch), 0.2, 3.0);
}

LinePlan::Sizes lineSizesFor(const Line& line, double ringBlend, const QRectF& area) {
    const double zoom = lineZoomFor(line, area);
    const double pitch = std::clamp(area.width() / line.length, kLeastPitch * zoom, 130 * zoom);
    // Ring order and the crossbar have links of many lengths, and each needs its own height.
    const double wanted = (62 + 50 * (line.ideal ? 1 : ringBlend)) * zoom;
    const double room = std::max(area.height() - kBelowSwitches * zoom, 2 * kSwitchRadius * zoom);
    return {pitch, kSwitchRadius * zoom, std::min(wanted, room)};
}

} // namespace

LineLayout::LineLayout(const Line& line, double ringBlend, const QRectF& area)
    : m_length(line.length), m_linkCount(static_cast<int>(line.links.size())),
      m_zoom(lineZoomFor(line, area)), m_plan(line, ringBlend, lineSizesFor(line, ringBlend, area)),
      m_origin(area.center() + QPointF(-(line.length - 1) * m_plan.sizes().pitch,
                                       m_plan.sizes().arcHeight - kBelowSwitches * m_zoom) /
                                   2) {}

QPointF LineLayout::pixelOf(QPointF planPoint) const {
    return m_origin + QPointF(planPoint.x(), -planPoint.y());
}

QRectF LineLayout::unitBox(int position) const {
    return {switchCentre(position) + QPointF(-kUnitWidth / 2, kSwitchRadius + kLeadDrop) * m_zoom,
            QSizeF(kUnitWidth, kUnitHeight) * m_zoom};
}

QPainterPath LineLayout::connectionPath(const Connection& connection) const {
    return pathOf(m_plan.connection(connection));
}

QPainterPath LineLayout::leadPath(int position, Port::Kind face) const {
    const double side = face == Port::Kind::PlusFace ? 1 : -1;
    const QPointF port = pixelOf(m_plan.portAt(position, {face}));
    const QRectF unit = unitBox(position);
    const QPointF end = unit.center() + QPointF(side * unit.width() / 2, 0);
    const QPointF bend(end.x() + side * 6 * m_zoom, unit.top() + 4 * m_zoom);
    QPainterPath lead(port);
    lead.cubicTo(port + QPointF(side * 5, 9) * m_zoom, bend - QPointF(0, 14 * m_zoom), bend);
    lead.quadTo({bend.x(), end.y()}, end);
    return lead;
}

std::optional<int> LineLayout::positionAt(QPointF point) const {
    for (int position = 0; position < m_length; ++position)
        if (unitBox(position).contains(point) ||
            QLineF(point, switchCentre(position)).length() <= switchRadius())
            return position;
    return std::nullopt;
}

std::optional<int> LineLayout::linkAt(QPointF point) const {
    constexpr int kStretches = 24;
    std::optional<int> nearest;
    double reach = 6 * m_zoom;
    for (int link = 0; link < m_linkCount; ++link) {
        for (int stretch = 0; stretch < kStretches; ++stretch) {
            const double distance = approachOf(point, linkPoint(link, 1.0 * stretch / kStretches),
                                               linkPoint(link, (stretch + 1.0) / kStretches))
                                        .distance;
            if (distance >= reach) continue;
            reach = distance;
            nearest = link;
        }
    }
    return nearest;
}

QPainterPath LineLayout::pathOf(const Curve& curve) const {
    QPainterPath path(pixelOf(curve.points[0]));
    path.cubicTo(pixelOf(curve.points[1]), pixelOf(curve.points[2]), pixelOf(curve.points[3]));
    return path;
}

} // namespace toroscope
