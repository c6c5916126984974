#pragma once

#include "ui/views/scene/camera.h"

#include <QColor>

#include <cstdint>
#include <span>
#include <vector>

namespace toroscope {

/// Convex polygons with a colour at each corner, in the arrays that VTK takes.
struct Mesh {
    std::vector<std::array<float, 3>> points;
    std::vector<std::array<std::uint8_t, 4>> colours; ///< RGBA
    std::vector<std::int32_t> offsets{0}; ///< each polygon's first point, then the total

    bool empty() const { return points.empty(); }
};

struct Pen {
    QColor colour;
    double width = 1; ///< pixels
    double lift = 0;  ///< pixels towards the eye, to lie over another line in the same place
};

/// Above 0 towards white, below 0 towards a cool shadow.
QColor litColour(const QColor& colour, double light);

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
    void quad(const std::array<Vec3, 4>& corners, QRgb colour);
    void quad(const std::array<Vec3, 4>& corners, const std::array<QRgb, 4>& shades);
    /// An ellipse with radii `u` and `v`.
    void disc(const Vec3& centre, const Vec3& u, const Vec3& v, const QColor& colour);
    /// `shadows` darkens the face on each axis; `paleness` then fades it towards the background.
    void box(const Vec3& centre, double half, const QColor& colour, double paleness = 0,
             const Vec3& shadows = {});
    void boxEdges(const Vec3& centre, double half, const Pen& pen);
    void stroke(std::span<const Vec3> path, const Pen& pen);
    void line(const Vec3& from, const Vec3& to, const Pen& pen);
    /// A stroke that looks round.
    void tube(std::span<const Vec3> path, const Pen& pen);
    /// As wide as the pen.
    void ball(const Vec3& centre, const Pen& pen);
    /// Every other stretch of the path.
    void dashes(std::span<const Vec3> path, const Pen& pen);

private:
    void corner(const Vec3& point, QRgb colour);
    void closePolygon();
    /// Of length 1, across the path at that point as the eye sees it.
    Vec3 sidewaysOf(std::span<const Vec3> path, std::size_t index) const;

    Camera m_camera;
    Mesh m_mesh;
};

/// What the stage renders. Each layer is drawn over those before it.
struct Shot {
    std::span<const Sketch> layers;
    QSizeF viewport;
    double reach; ///< nothing is nearer or farther than the origin by more than this
    bool rough;   ///< something was left out for speed
};

/// The colour of a face that leans `right` and `up` from the eye, as parts of its unit normal.
QColor faceColour(const QColor& colour, double right, double up);

/// The six corners of a box's silhouette, in order round it.
std::array<Vec3, 6> silhouetteOf(const Camera& camera, const Vec3& centre, const Vec3& half);
inline std::array<Vec3, 6> silhouetteOf(const Camera& camera, const Vec3& centre, double half) {
    return silhouetteOf(camera, centre, {half, half, half});
}

} // namespace toroscope
