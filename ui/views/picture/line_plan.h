#pragma once

#include "core/machine/switched/switches.h"

#include <QPointF>

#include <vector>

namespace toroscope {

/// A cubic Bézier curve.
struct Curve {
    std::array<QPointF, 4> points;
    bool straight = false;

    QPointF at(double t) const;
};

/// A position's place along its line, from 0; `ringBlend` runs from physical order to ring order.
double slotOf(const Line& line, int position, double ringBlend);

/// One line's switches, ports and links laid out in a plane, for both pictures. The switches are
/// circles along y = 0 from x = 0. Face ports point down and link ports sideways or up, so that a
/// link between neighbours is straight and any other is an arc, the higher the longer.
class LinePlan {
public:
    struct Sizes {
        double pitch;
        double radius;    ///< of a switch
        double arcHeight; ///< of the highest arc, above the switches' centres
    };

    LinePlan(const Line& line, double ringBlend, Sizes sizes);

    const Sizes& sizes() const { return m_sizes; }
    QPointF switchAt(int position) const { return {m_switches[position].x, 0}; }
    QPointF portAt(int position, Port port) const;
    /// Both faces, then every port with a link.
    const std::vector<Port>& portsOf(int position) const { return m_switches[position].ports; }
    /// The ports that have no link.
    std::vector<QPointF> sparePortsOf(int position) const;
    const Curve& link(int index) const { return m_links[index]; }
    Curve connection(const Connection& connection) const;

private:
    struct Switch {
        double x = 0;
        std::vector<Port> ports;
        std::vector<double> angles; ///< of `ports`, then of the spare ones
    };

    void arrange(const Line& line, bool ringOrder);
    void layLinks(const Line& line, bool ringOrder);
    void blendTowards(const LinePlan& other, double share);
    QPointF onRim(int position, double angle) const;

    Sizes m_sizes;
    std::vector<Switch> m_switches;
    std::vector<Curve> m_links;
};

} // namespace toroscope
