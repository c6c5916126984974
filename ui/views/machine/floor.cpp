#include "ui/views/machine/floor.h"

#include "ui/model/palette.h"
#include "ui/views/machine/axes.h"
#include "ui/views/machine/viewing.h"

#include <cmath>

namespace toroscope {
namespace {

void drawPlate(Scene& scene, const Vec3& middle, double opacity) {
    const Lattice& lattice = scene.lattice;
    const Vec3 half = lattice.halfBlock();
    scene.sketch().quad(middle, Vec3::along(0, half[0]), Vec3::along(1, half[1]),
                        seeThrough(colours().floor, opacity));
    const Pen pen{seeThrough(colours().rule, opacity)};
    for (int axis = 0; axis < 2; ++axis) {
        const Vec3 reach = Vec3::along(1 - axis, half[1 - axis]);
        for (int position = 0; position < lattice.side(axis); ++position) {
            if (!lattice.inSlice(axis, position)) continue;
            for (const double side : {-0.5, 0.5}) {
                const Vec3 at =
                    middle + Vec3::along(axis, lattice.coordinate(axis, position) + side);
                scene.sketch().line(at - reach, at + reach, pen);
            }
        }
    }
}

void drawLayerPlates(Scene& scene) {
    const Lattice& lattice = scene.lattice;
    const Vec3 half = lattice.halfBlock();
    const double shown = eased(lattice.spread(), 0.6, 1);
    for (int z = 0; z < lattice.side(2); ++z) {
        if (!lattice.inSlice(2, z)) continue;
        const Vec3 middle = lattice.middleOfLayer(z) - Vec3::along(2, lattice.halfUnit()[2]);
        drawPlate(scene, middle, lattice.spread());
        const QPointF top = scene.camera.project(middle + Vec3(0, half[1], 0.46));
        scene.labels.push_back({top - QPointF(0, scene.textSize() * 0.75), QString("z = %1").arg(z),
                                scene.textSize() * 1.1, seeThrough(axisColour(2), shown)});
    }
}

} // namespace

void drawFloor(Scene& scene, double opacity) {
    const Lattice& lattice = scene.lattice;
    if (lattice.spread() > 0) return drawLayerPlates(scene);
    const Vec3& toward = scene.camera.toward;
    const Vec3 half = lattice.halfBlock();
    if (toward[2] > 0.01) drawPlate(scene, Vec3::along(2, -half[2]), opacity);
    if (std::ranges::none_of(toward.values, [](double part) { return std::abs(part) > 0.999; }))
        drawFrame(scene.sketch(), {}, half, {seeThrough(colours().freeLink, opacity * 0.8)});
}

void drawFrame(Sketch& sketch, const Vec3& middle, const Vec3& half, const Pen& pen) {
    for (int edge = 0; edge < 12; ++edge) {
        const int axis = edge / 4;
        Vec3 at = middle;
        int nearSides = 0;
        for (const int turn : {1, 2}) {
            const int other = (axis + turn) % 3;
            const double side = (edge & turn) != 0 ? 1 : -1;
            at[other] += side * half[other];
            nearSides += side == sketch.camera().facing(other) ? 1 : 0;
        }
        const Vec3 reach = Vec3::along(axis, half[axis]);
        if (nearSides < 2) sketch.line(at - reach, at + reach, pen);
    }
}

} // namespace toroscope
