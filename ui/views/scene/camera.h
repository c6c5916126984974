#pragma once

#include "ui/views/scene/camera_pose.h"

#include <QRectF>

#include <optional>
#include <span>

namespace toroscope {

/// A parallel projection onto a widget, in its device-independent pixels.
struct Camera {
    Vec3 right;
    Vec3 up;
    Vec3 toward; ///< from the scene to the eye
    Vec3 target;
    QPointF centre;   ///< where `target` appears
    double scale = 1; ///< pixels for a length of 1

    Camera() = default;
    Camera(double azimuth, double elevation);

    QPointF project(const Vec3& point) const {
        const Vec3 offset = point - target;
        return centre + QPointF(dot(offset, right), -dot(offset, up)) * scale;
    }
    /// How much nearer to the eye than the target is.
    double nearness(const Vec3& point) const { return dot(point - target, toward); }
    /// What appears at `pixel`, as far away as the target.
    Vec3 pointAt(QPointF pixel) const;
    /// Of length 1, and to the left of `heading` as the eye sees it.
    Vec3 across(const Vec3& heading) const;
    /// 1 if the + face of a box on this axis is the one in sight, else -1.
    double facing(int axis) const;
};

/// From where a machine is first seen.
inline Camera usualCamera() {
    return {CameraPose().azimuth, CameraPose().elevation};
}

/// How far a box, which reaches `half` each way from its centre, extends along a direction.
double spanOf(const Vec3& half, const Vec3& direction);

/// The camera of a pose, for a machine centred on the origin.
struct Framing {
    Vec3 halfExtent{1, 1, 1};
    QSizeF viewport;
    /// Set for a sheet: a picture in the x–z plane, fitted within these margins. The camera then
    /// stays square on, and the pose's angles are for turning what is on the sheet.
    std::optional<QMarginsF> sheet{};
    QMarginsF keptFree{}; ///< for the legend
    // To frame something other than the whole machine.
    Vec3 middle{};
    double magnification = 1;

    Camera cameraFor(const CameraPose& pose) const;
    /// So that from `pose` the points, with `margin` round each, just fill the room.
    Framing around(std::span<const Vec3> points, double margin, const CameraPose& pose) const;

    // Each of these is the pose after a gesture.

    CameraPose orbited(CameraPose pose, QPointF step) const;
    CameraPose panned(CameraPose pose, QPointF step) const;
    /// Keeps `anchor` where it is in the picture, and makes it the depth to orbit about.
    CameraPose zoomed(CameraPose pose, double factor, const Vec3& anchor) const;
    /// So that the unit at `centre` nearly fills the view.
    CameraPose closeUp(CameraPose pose, const Vec3& centre) const;

private:
    QRectF room() const;
    double fittingScale(const CameraPose& pose) const;
    Vec3 targetAt(const Vec3& point) const;
};

CameraPose poseOf(CameraPreset preset);
/// Turned the least that shows three faces of a unit equally.
CameraPose cornerOn(CameraPose pose);
CameraPose poseBetween(const CameraPose& from, const CameraPose& to, double share);

} // namespace toroscope
