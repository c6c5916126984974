#include "ui/views/scene/axes.h"

#include "ui/views/scene/ruler.h"
#include "ui/views/scene/scene.h"

#include <cmath>

namespace toroscope {
namespace {

/// The middle of the edge along `axis` that lies farthest in the direction `outward`.
Vec3 outermostEdge(const Scene& scene, int axis, QPointF outward) {
    const Camera& camera = scene.camera;
    // Of two edges that coincide in the picture, the nearer wins.
    const Vec3 direction =
        camera.right * outward.x() - camera.up * outward.y() + camera.toward * 1e-4;
    Vec3 middle = scene.lattice.halfExtent();
    for (int other = 0; other < 3; ++other)
        middle[other] = other == axis ? 0 : std::copysign(middle[other], direction[other]);
    return middle;
}

void paintLatticeRuler(QPainter& painter, const Scene& scene, int axis) {
    const Camera& camera = scene.camera;
    const Lattice& lattice = scene.lattice;
    const QPointF along(camera.right[axis], -camera.up[axis]);
    const double foreshortening = std::hypot(along.x(), along.y());
    if (lattice.side(axis) == 1 || foreshortening < 0.2) return;

    const QPointF outward = outwardFrom(along);
    const Vec3 middle = outermostEdge(scene, axis, outward);
    const auto pixelAt = [&](double coordinate) {
        return camera.project(middle + Vec3::along(axis, coordinate));
    };

    const double half = lattice.halfExtent()[axis];
    paintRuler(painter,
               {axis,
                lattice.side(axis),
                {pixelAt(-half), pixelAt(half)},
                outward,
                lattice.pitch(axis) * camera.scale * foreshortening,
                [&](int position) { return pixelAt(lattice.coordinate(axis, position)); },
                [&](int position) { return lattice.inSlice(axis, position); }},
               scene.viewport);
}

} // namespace

void paintAxes(QPainter& painter, const Scene& scene) {
    for (int axis = 0; axis < kAxes; ++axis)
        paintLatticeRuler(painter, scene, axis);
}

} // namespace toroscope
