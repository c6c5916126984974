#pragma once

#include "ui/views/picture/line_plan.h"
#include "ui/views/picture/subject.h"
#include "ui/views/scene/scene.h"

namespace toroscope {

/// Switches and links in space. Each unit carries its x, y and z switches on the three faces that
/// the camera sees, and a line's plan is laid in the plane of those faces.
class CableLayout {
public:
    /// `reach` is how far from the units' centres the plans lie.
    CableLayout(const Machine& machine, const Lattice& lattice, const Camera& camera, bool detailed,
                double reach = kUnitHalf);

    const LinePlan& plan(int axis) const { return m_plans[axis]; }
    /// The axis that the faces carrying the switches of `axis` look along.
    static int faceOf(int axis) { return (axis + 1) % kAxes; }
    /// Where a point of the line's plan lies.
    Vec3 place(LineId line, QPointF point) const;
    /// Appends the ends of `segments` stretches along the curve.
    void trace(LineId line, const Curve& curve, int segments, std::vector<Vec3>& path) const;
    /// A disc in the plane of the line, `lift` nearer to the eye.
    void disc(Sketch& sketch, LineId line, QPointF centre, double radius, double lift,
              const QColor& colour) const;

private:
    struct Plane {
        Vec3 across; ///< the plan's y
        Vec3 normal;
    };

    const Lattice& m_lattice;
    double m_reach;
    std::vector<LinePlan> m_plans;
    std::array<Plane, kAxes> m_planes;
};

} // namespace toroscope
