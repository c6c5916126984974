#include "ui/views/scene/camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {

Camera::Camera(double azimuth, double elevation) {
    const double turn = azimuth * std::numbers::pi / 180;
    const double tilt = elevation * std::numbers::pi / 180;
    const Vec3 level{std::sin(turn), -std::cos(turn), 0};
    right = {std::cos(turn), std::sin(turn), 0};
    toward = level * std::cos(tilt) + Vec3::along(2, std::sin(tilt));
    up = level * -std::sin(tilt) + Vec3::along(2, std::cos(tilt));
}

double spanOf(const Vec3& half, const Vec3& direction) {
    double sum = 0;
    for (int axis = 0; axis < 3; ++axis)
        sum += 2 * std::abs(direction[axis]) * half[axis];
    return sum;
}

Vec3 Camera::pointAt(QPointF pixel) const {
    const QPointF offset = (pixel - centre) / scale;
    return target + right * offset.x() - up * offset.y();
}

Vec3 Camera::across(const Vec3& heading) const {
    const double x = dot(heading, right);
    const double y = dot(heading, up);
    return (up * x - right * y) * (1 / std::sqrt(x * x + y * y + 1e-12));
}

double Camera::facing(int axis) const {
    // Seen edge on, as in the presets, a box keeps the faces of the opening view.
    constexpr double kEdgeOn = 1e-6;
    return toward[axis] > (axis == 1 ? kEdgeOn : -kEdgeOn) ? 1 : -1;
}

Camera Framing::cameraFor(const CameraPose& pose) const {
    Camera camera = sheet ? Camera(0, 0) : Camera(pose.azimuth, pose.elevation);
    for (int axis = 0; axis < 3; ++axis)
        camera.target[axis] = middle[axis] + pose.target[axis] * halfExtent[axis];
    // The axes are labelled below the machine, so it sits a little high.
    camera.centre = room().center() - QPointF(0, sheet ? 0 : room().height() * 0.02);
    camera.scale = fittingScale(pose) * pose.zoom;
    return camera;
}

Framing Framing::around(std::span<const Vec3> points, double margin, const CameraPose& pose) const {
    constexpr double kLargestScale = 150;
    constexpr double kForLabels = 64;
    const Camera camera(pose.azimuth, pose.elevation);
    Framing closer = *this;
    closer.middle = {};
    const auto spanAlong = [&](const Vec3& way) {
        const auto along = [&](const Vec3& point) { return dot(point, way); };
        const auto [low, high] = std::ranges::minmax(points, {}, along);
        closer.middle = closer.middle + way * ((along(low) + along(high)) / 2);
        return along(high) - along(low) + 2 * margin;
    };
    spanAlong(camera.toward);
    const double scale =
        std::min({std::max(room().width() - kForLabels, 20.0) / spanAlong(camera.right),
                  std::max(room().height() - kForLabels, 20.0) / spanAlong(camera.up),
                  kLargestScale * std::max(1.0, room().height() / 600)});
    closer.magnification *= scale / fittingScale(pose);
    return closer;
}

CameraPose Framing::orbited(CameraPose pose, QPointF step) const {
    constexpr double kDegreesPerPixel = 0.4;
    const double scale = fittingScale(pose) * pose.zoom;
    pose.azimuth = std::remainder(pose.azimuth - step.x() * kDegreesPerPixel, 360);
    pose.elevation = std::clamp(pose.elevation + step.y() * kDegreesPerPixel, -90.0, 90.0);
    pose.zoom = scale / fittingScale(pose); // or the machine would swell and shrink as it turns
    return pose;
}

CameraPose Framing::panned(CameraPose pose, QPointF step) const {
    const Camera camera = cameraFor(pose);
    pose.target = targetAt(camera.pointAt(camera.centre - step));
    return pose;
}

CameraPose Framing::zoomed(CameraPose pose, double factor, const Vec3& anchor) const {
    constexpr double kFarthest = 0.4;
    const Camera camera = cameraFor(pose);
    const double closest =
        std::max(viewport.height() * (sheet ? 0.3 : 1.2) / fittingScale(pose), 1.0);
    const double zoom = std::clamp(pose.zoom * factor, kFarthest, closest);
    const Vec3 level = camera.target + camera.toward * camera.nearness(anchor);
    pose.target = targetAt(anchor + (level - anchor) * (pose.zoom / zoom));
    pose.zoom = zoom;
    return pose;
}

CameraPose Framing::closeUp(CameraPose pose, const Vec3& centre) const {
    pose = cornerOn(pose);
    pose.target = targetAt(centre);
    pose.zoom = std::min(viewport.width(), viewport.height()) * 0.62 / fittingScale(pose);
    return pose;
}

QRectF Framing::room() const {
    const QRectF whole = QRectF({}, viewport) - keptFree;
    const QRectF inner = whole - sheet.value_or(QMarginsF());
    return inner.width() < whole.width() / 4 || inner.height() < whole.height() / 4 ? whole : inner;
}

double Framing::fittingScale(const CameraPose& pose) const {
    if (sheet) return std::min(room().width() / halfExtent[0], room().height() / halfExtent[2]) / 2;
    const Camera camera(pose.azimuth, pose.elevation);
    const auto beside = [](double pixels, double labels) {
        return std::max({pixels * 0.96 - labels, pixels / 2, 1.0});
    };
    // Square on, a row of labels lies wholly below the machine instead of beside a corner.
    const double squareness = std::max(std::abs(camera.right[0]), std::abs(camera.right[1]));
    return magnification * std::min(beside(room().width(), 70) / spanOf(halfExtent, camera.right),
                                    beside(room().height(), 14 + 40 * std::pow(squareness, 12)) /
                                        spanOf(halfExtent, camera.up));
}

Vec3 Framing::targetAt(const Vec3& point) const {
    const Vec3 offset = point - middle;
    return {offset[0] / halfExtent[0], offset[1] / halfExtent[1], offset[2] / halfExtent[2]};
}

CameraPose poseOf(CameraPreset preset) {
    switch (preset) {
    case CameraPreset::Flat:
    case CameraPreset::Front: return {0, 0};
    case CameraPreset::Right: return {90, 0};
    case CameraPreset::Top: return {0, 90};
    // Not quite isometric, where each unit would exactly hide those behind it.
    case CameraPreset::Isometric: break;
    }
    return {};
}

CameraPose cornerOn(CameraPose pose) {
    constexpr double kIsometricElevation = 35.264;
    const Camera camera(pose.azimuth, pose.elevation);
    pose.azimuth = camera.facing(0) * (camera.facing(1) < 0 ? 45 : 135);
    pose.elevation = camera.facing(2) * kIsometricElevation;
    return pose;
}

CameraPose poseBetween(const CameraPose& from, const CameraPose& to, double share) {
    if (share >= 1) return to;
    // The width in sight changes evenly, so that the goal drifts straight to the centre.
    return {from.azimuth + std::remainder(to.azimuth - from.azimuth, 360) * share,
            std::lerp(from.elevation, to.elevation, share),
            1 / std::lerp(1 / from.zoom, 1 / to.zoom, share),
            from.target + (to.target - from.target) * share};
}

} // namespace toroscope
