#pragma once

#include "ui/views/picture/line_plan.h"

#include <QPainterPath>
#include <QRectF>

#include <optional>

namespace toroscope {

/// Where everything in the line view goes, in pixels: links on top, then switches, then units.
class LineLayout {
public:
    LineLayout(const Line& line, double ringBlend, const QRectF& area);

    /// 1 in the smallest usual view; strokes and text grow with it.
    double zoom() const { return m_zoom; }
    double switchRadius() const { return m_plan.sizes().radius; }
    const LinePlan& plan() const { return m_plan; }
    QPointF pixelOf(QPointF planPoint) const;

    QPointF switchCentre(int position) const { return pixelOf(m_plan.switchAt(position)); }
    QRectF unitBox(int position) const;
    QPointF linkPoint(int link, double along) const { return pixelOf(m_plan.link(link).at(along)); }
    QPainterPath linkPath(int link) const { return pathOf(m_plan.link(link)); }
    QPainterPath connectionPath(const Connection& connection) const;
    /// From a face port down to that face of the unit.
    QPainterPath leadPath(int position, Port::Kind face) const;

    /// The position whose unit or switch is at the point.
    std::optional<int> positionAt(QPointF point) const;
    std::optional<int> linkAt(QPointF point) const;

private:
    QPainterPath pathOf(const Curve& curve) const;

    int m_length;
    int m_linkCount;
    double m_zoom;
    LinePlan m_plan;
    QPointF m_origin;
};

} // namespace toroscope
