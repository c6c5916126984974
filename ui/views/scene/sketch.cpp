#include "ui/views/scene/sketch.h"

#include "ui/model/palette.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

/// The light hangs above the viewer's left shoulder; a face seen square on has the true colour.
double lightOn(double right, double up) {
    return up * 0.27 - right * 0.155;
}

bool isEdgeOn(const Camera& camera, int axis) {
    return std::abs(camera.toward[axis]) < 1e-3;
}

} // namespace

QColor litColour(const QColor& colour, double light) {
    constexpr QColor kShadow{10, 18, 44};
    constexpr QColor kLamp{255, 255, 255};
    return mixed(colour, light > 0 ? kLamp : kShadow, std::abs(light));
}

void Sketch::quad(const Vec3& centre, const Vec3& u, const Vec3& v, const QColor& colour) {
    quad({centre - u - v, centre + u - v, centre + u + v, centre - u + v}, colour.rgba());
}

void Sketch::quad(const std::array<Vec3, 4>& corners, QRgb colour) {
    for (const Vec3& point : corners)
        corner(point, colour);
    closePolygon();
}

void Sketch::quad(const std::array<Vec3, 4>& corners, const std::array<QRgb, 4>& shades) {
    for (std::size_t index = 0; index < corners.size(); ++index)
        corner(corners[index], shades[index]);
    closePolygon();
}

void Sketch::disc(const Vec3& centre, const Vec3& u, const Vec3& v, const QColor& colour) {
    const double pixels = std::sqrt(dot(u, u)) * m_camera.scale;
    const int sides = std::clamp(static_cast<int>(4.5 * std::sqrt(pixels)), 4, 64);
    const QRgb rgba = colour.rgba();
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        corner(centre + u * std::cos(angle) + v * std::sin(angle), rgba);
    }
    closePolygon();
}

void Sketch::box(const Vec3& centre, double half, const QColor& colour, double paleness,
                 const Vec3& shadows) {
    for (int axis = 0; axis < 3; ++axis) {
        if (isEdgeOn(m_camera, axis)) continue;
        const double facing = m_camera.facing(axis);
        const double light = lightOn(m_camera.right[axis], m_camera.up[axis]);
        const double lit = light * facing * (1 - 2 * shadows[axis]) - shadows[axis];
        QColor face = mixed(litColour(colour, lit), colours().background, paleness);
        face.setAlpha(colour.alpha());
        quad(centre + Vec3::along(axis, facing * half), Vec3::along((axis + 1) % 3, half),
             Vec3::along((axis + 2) % 3, half), face);
    }
}

void Sketch::boxEdges(const Vec3& centre, double half, const Pen& pen) {
    const auto rim = silhouetteOf(m_camera, centre, half);
    const Vec3 nearest =
        centre + Vec3(m_camera.facing(0), m_camera.facing(1), m_camera.facing(2)) * half;
    for (std::size_t index = 0; index < rim.size(); ++index) {
        line(rim[index], rim[(index + 1) % rim.size()], pen);
        if (index % 2 == 0) line(nearest, rim[index], pen);
    }
}

void Sketch::stroke(std::span<const Vec3> path, const Pen& pen) {
    const double width = pen.width * colours().lineWeight;
    const double half = width / 2 / m_camera.scale;
    // A ribbon that faces the eye would otherwise sink into the slanted face that it lies on.
    const Vec3 lift = m_camera.toward * ((width + pen.lift) / m_camera.scale);
    const auto sideways = [&](std::size_t index) { return sidewaysOf(path, index) * half; };
    const QRgb colour = pen.colour.rgba();
    Vec3 before = sideways(0);
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Vec3 after = sideways(index);
        const Vec3 from = path[index - 1] + lift;
        const Vec3 to = path[index] + lift;
        corner(from - before, colour);
        corner(to - after, colour);
        corner(to + after, colour);
        corner(from + before, colour);
        closePolygon();
        before = after;
    }
}

void Sketch::tube(std::span<const Vec3> path, const Pen& pen) {
    constexpr double kThinnestRound = 2.6;
    if (pen.width < kThinnestRound) return stroke(path, pen);
    const double half = pen.width * colours().lineWeight / 2 / m_camera.scale;
    const Vec3 lift = m_camera.toward * (half + pen.lift / m_camera.scale);
    const Vec3 crest = m_camera.toward * half;
    const QRgb rim = litColour(pen.colour, -0.3).rgb();
    const QRgb top = litColour(pen.colour, 0.22).rgb();
    Vec3 before = sidewaysOf(path, 0) * half;
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Vec3 after = sidewaysOf(path, index) * half;
        const Vec3 from = path[index - 1] + lift;
        const Vec3 to = path[index] + lift;
        for (const double side : {-1.0, 1.0})
            quad({from + before * side, to + after * side, to + crest, from + crest},
                 {rim, rim, top, top});
        before = after;
    }
}

void Sketch::ball(const Vec3& centre, const Pen& pen) {
    constexpr int kSides = 14;
    const double radius = pen.width / 2 / m_camera.scale;
    const Vec3 middle = centre + m_camera.toward * (radius + pen.lift / m_camera.scale);
    const Vec3 shine = middle + (m_camera.toward + (m_camera.up - m_camera.right) * 0.3) * radius;
    for (int side = 0; side < kSides; ++side) {
        corner(shine, litColour(pen.colour, 0.45).rgb());
        for (const int end : {side, side + 1}) {
            const double angle = 2 * std::numbers::pi * end / kSides;
            corner(middle +
                       (m_camera.right * std::cos(angle) + m_camera.up * std::sin(angle)) * radius,
                   litColour(pen.colour, -0.22).rgb());
        }
        closePolygon();
    }
}

Vec3 Sketch::sidewaysOf(std::span<const Vec3> path, std::size_t index) const {
    return m_camera.across(path[std::min(index + 1, path.size() - 1)] -
                           path[index == 0 ? 0 : index - 1]);
}

void Sketch::line(const Vec3& from, const Vec3& to, const Pen& pen) {
    stroke(std::array{from, to}, pen);
}

void Sketch::dashes(std::span<const Vec3> path, const Pen& pen) {
    for (std::size_t index = 1; index < path.size(); index += 2)
        line(path[index - 1], path[index], pen);
}

void Sketch::corner(const Vec3& point, QRgb colour) {
    m_mesh.points.push_back(
        {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])});
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    m_mesh.colours.push_back(
        {byte(qRed(colour)), byte(qGreen(colour)), byte(qBlue(colour)), byte(qAlpha(colour))});
}

void Sketch::closePolygon() {
    m_mesh.offsets.push_back(static_cast<std::int32_t>(m_mesh.points.size()));
}

QColor faceColour(const QColor& colour, double right, double up) {
    return litColour(colour, lightOn(right, up));
}

std::array<Vec3, 6> silhouetteOf(const Camera& camera, const Vec3& centre, const Vec3& half) {
    const Vec3 x = Vec3::along(0, camera.facing(0) * half[0]);
    const Vec3 y = Vec3::along(1, camera.facing(1) * half[1]);
    const Vec3 z = Vec3::along(2, camera.facing(2) * half[2]);
    return {centre + x + y - z, centre + x - y - z, centre + x - y + z,
            centre - x - y + z, centre - x + y + z, centre - x + y - z};
}

} // namespace toroscope
