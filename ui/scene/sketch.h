#pragma once

#include "ui/scene/camera.h"

#include <QColor>

#include <cstdint>
#include <span>
#include <vector>

namespace toroscope {

/// Convex polygons with a colour at each corner, in the arrays that VTK takes.
struct Mesh {
    std::vector<float> points;
    std::vector<std::uint8_t> colours;    ///< RGBA
    std::vector<std::int32_t> offsets{0}; ///< each polygon's first point, then the total

    bool empty() const { return points.empty(); }
};

struct Pen {
    QColor colour;
    double width = 1; ///< pixels
    double lift = 0;  ///< pixels towards the eye, to lie over another line in the same place
};

/// Builds a mesh for one camera. Knowing the camera, it leaves out back faces, shades in advance
/// and turns lines into ribbons that face the eye, all of which software rendering does slowly.
/// Polygons are blended in the order drawn.
class Sketch {
public:
    Sketch() = default;
    explicit Sketch(const Camera& camera) : m_camera(camera) {}

    const Camera& camera() const { return m_camera; }
    const Mesh& mesh() const { return m_mesh; }

    /// A parallelogram that reaches `u` and `v` each way from its centre.
    void quad(const Vec3& centre, const Vec3& u, const Vec3& v, const QColor& colour);
    /// An ellipse with radii `u` and `v`.
    void disc(const Vec3& centre, const Vec3& u, const Vec3& v, const QColor& colour);
    void box(const Vec3& centre, double half, const QColor& colour);
    void boxEdges(const Vec3& centre, double half, const Pen& pen);
    void boxStripes(const Vec3& centre, double half, const Pen& pen);
    void stroke(std::span<const Vec3> path, const Pen& pen);
    void line(const Vec3& from, const Vec3& to, const Pen& pen);
    /// Every other stretch of the path.
    void dashes(std::span<const Vec3> path, const Pen& pen);

private:
    void corner(const Vec3& point, QRgb colour);
    void closePolygon();

    Camera m_camera;
    Mesh m_mesh;
};

/// The six corners of a box's silhouette, in order round it.
std::array<Vec3, 6> silhouetteOf(const Camera& camera, const Vec3& centre, double half);

} // namespace toroscope
