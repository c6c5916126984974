#include "ui/views/scene/cable_layout.h"

namespace toroscope {

CableLayout::CableLayout(const Machine& machine, const Lattice& lattice, const Camera& camera,
                         bool detailed, double reach)
    : m_lattice(lattice), m_reach(reach),
      m_planes{{{Vec3::along(2), Vec3::along(1, camera.facing(1))},
                {Vec3::along(0, -camera.facing(0)), Vec3::along(2, camera.facing(2))},
                {Vec3::along(1, -camera.facing(1)), Vec3::along(0, camera.facing(0))}}} {
    for (int axis = 0; axis < kAxes; ++axis) {
        // On a face seen edge on, arcs would look straight, so from afar they stand up from it.
        Plane& plane = m_planes[axis];
        if (!detailed && dot(plane.normal, camera.toward) < 0.2) plane.across = plane.normal;
        // In a flat diagram, links run beside the units and never over them: above and to the
        // right, away from the rulers.
        if (!detailed && lattice.isSheetFacing(camera.toward)) {
            if (dot(plane.across, camera.up + camera.right) < 0) plane.across = plane.across * -1;
            plane.normal = plane.across;
        }

        const Line& line = machine.lines()->line(axis);
        // Ring order and the crossbar have links of many lengths, and each needs its own height.
        const double arcHeight = 0.29 + 0.15 * (line.ideal ? 1 : lattice.ringBlend());
        m_plans.emplace_back(
            line, lattice.ringBlend(),
            LinePlan::Sizes{lattice.pitch(axis), detailed ? 0.175 : 0.04, arcHeight});
    }
}

Vec3 CableLayout::place(LineId line, QPointF point) const {
    constexpr double kClearance = 0.006;
    const auto axes = otherAxes(line.axis);
    const auto positions = positionsAcross(line);
    Vec3 origin;
    origin[line.axis] = m_lattice.start(line.axis) + point.x();
    origin[axes.first] = m_lattice.coordinate(axes.first, positions[0]);
    origin[axes.second] = m_lattice.coordinate(axes.second, positions[1]);
    const Plane& plane = m_planes[line.axis];
    return origin + plane.across * point.y() + plane.normal * (m_reach + kClearance);
}

void CableLayout::trace(LineId line, const Curve& curve, int segments,
                        std::vector<Vec3>& path) const {
    const Vec3 origin = place(line, {});
    for (int step = 0; step <= segments; ++step) {
        const QPointF point = curve.at(static_cast<double>(step) / segments);
        path.push_back(origin + Vec3::along(line.axis, point.x()) +
                       m_planes[line.axis].across * point.y());
    }
}

void CableLayout::disc(Sketch& sketch, LineId line, QPointF centre, double radius, double lift,
                       const QColor& colour) const {
    // Lifted towards the eye, not off the face, so that stacked discs stay concentric.
    sketch.disc(place(line, centre) + sketch.camera().toward * lift, Vec3::along(line.axis, radius),
                m_planes[line.axis].across * radius, colour);
}

} // namespace toroscope
