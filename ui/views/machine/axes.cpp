#include "ui/views/machine/axes.h"

#include <cmath>

namespace toroscope {
namespace {

/// The middle of the edge along `axis` that lies farthest in the direction `outward`.
Vec3 outermostEdge(const Camera& camera, Vec3 half, int axis, QPointF outward) {
    // Of two edges that coincide in the picture, the nearer wins.
    const Vec3 direction =
        camera.right * outward.x() - camera.up * outward.y() + camera.toward * 1e-4;
    for (int other = 0; other < 3; ++other)
        half[other] = other == axis ? 0 : std::copysign(half[other], direction[other]);
    return half;
}

/// `shift` is how far the box has moved from where the lattice's coordinates are.
void addRuler(Scene& scene, int axis, const Vec3& middle, const Vec3& half, double shift,
              const std::function<bool(int, int)>& isShown) {
    const Camera& camera = scene.camera;
    const Lattice& lattice = scene.lattice;
    const QPointF along(camera.right[axis], -camera.up[axis]);
    const double foreshortening = std::hypot(along.x(), along.y());
    if (lattice.side(axis) == 1 || foreshortening < 0.2) return;
    const QPointF outward = outwardFrom(along);
    const Vec3 edge = middle + outermostEdge(camera, half, axis, outward);
    const auto pixelAt = [&](double offset) {
        return camera.project(edge + Vec3::along(axis, offset));
    };
    std::vector<QPointF> ticks;
    std::vector<bool> shown;
    for (int position = 0; position < lattice.side(axis); ++position) {
        ticks.push_back(pixelAt(lattice.coordinate(axis, position) + shift - middle[axis]));
        shown.push_back(isShown(axis, position));
    }
    const QLineF line(pixelAt(-half[axis]), pixelAt(half[axis]));
    scene.rulers.push_back({axis, lattice.side(axis), line, outward,
                            lattice.pitch(axis) * camera.scale * foreshortening,
                            [ticks](int position) { return ticks[position]; },
                            [shown](int position) { return shown[position]; }});
    for (int away = 4; away < scene.textSize() * 3.6; away += 3)
        scene.cover.reserve(line.p1() + outward * away, line.p2() + outward * away);
}

} // namespace

void addRulers(Scene& scene, const Vec3& middle, const Vec3& half,
               const std::function<bool(int, int)>& isShown) {
    for (int axis = 0; axis < 3; ++axis)
        addRuler(scene, axis, middle, half, 0, isShown);
}

void addMachineRulers(Scene& scene) {
    const Lattice& lattice = scene.lattice;
    const auto inSlice = [&](int axis, int position) { return lattice.inSlice(axis, position); };
    if (lattice.spread() == 0) addRulers(scene, {}, lattice.halfBlock(), inSlice);
    if (lattice.spread() < 1) return;
    // The layer at the lower left has room on both sides.
    std::optional<Vec3> corner;
    for (int z = 0; z < lattice.side(2); ++z) {
        const Vec3 middle = lattice.middleOfLayer(z);
        if (lattice.inSlice(2, z) && (!corner || middle[1] < (*corner)[1])) corner = middle;
    }
    Vec3 half = lattice.halfBlock();
    half[2] = lattice.halfUnit()[2];
    for (int axis = 0; axis < 2; ++axis)
        addRuler(scene, axis, *corner, half, (*corner)[axis], inSlice);
}

} // namespace toroscope
