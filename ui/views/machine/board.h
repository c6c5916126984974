#pragma once

#include "ui/views/machine/cables.h"
#include "ui/views/picture/line_plan.h"

namespace toroscope {

/// A plane in the scene that switches are drawn on, with its own measure.
struct Board {
    Scene& scene;
    const Subject& subject;
    Vec3 origin;
    Vec3 right;
    Vec3 up;
    double wire; ///< the width in pixels of a cable that is in use

    /// `lift` is in pixels, towards the eye.
    Vec3 at(QPointF point, double lift = 0) const;
    QPointF pixelAt(QPointF point) const { return scene.camera.project(at(point)); }
    Path trace(const Curve& curve) const;

    /// A thick disc, rimmed in its axis's colour.
    void drawSwitch(QPointF centre, double radius, int axis) const;
    /// `holder` may be null.
    void drawPort(QPointF point, const RunningJob* holder) const;
    /// A connection inside a switch, or a lead to its unit. Those with a higher `turn` cross over.
    void drawWire(const Path& path, const RunningJob* holder, int turn = 0) const;
    void drawUnit(PartId unit, const Vec3& centre, double half) const;
};

/// The job whose connection uses the port, or null.
const RunningJob* userOf(const Subject& subject, const std::vector<HeldConnection>& held,
                         int position, Port port);

/// Its name, or on a machine of one line along x just its position.
QString unitLabel(const Machine& machine, PartId unit);
/// "job 12", "free" or "failed"
QString holderText(const Subject& subject, PartId part);

} // namespace toroscope
