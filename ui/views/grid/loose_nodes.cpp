#include "ui/views/grid/loose_nodes.h"

#include "ui/model/palette.h"
#include "ui/views/grid/cube_faces.h"
#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/solid_blocks.h"

#include <algorithm>

namespace toroscope {
namespace {

/// Farther is paler, which is all the depth that a parallel projection has.
double palenessAt(const Vec3& spot, double depth) {
    return std::clamp(0.18 + 0.7 * spot[2] / depth, 0.0, 0.55);
}

void drawBall(GridScene& scene, const Vec3& spot, const NodeLook& look) {
    const double paleness = palenessAt(spot, scene.layout.depth()) * 0.4;
    const double radius = scene.radiusOf(look);
    const QColor colour(look.colour);
    Vec3 centre = spot + scene.lift(scene.rankOf(look)) - Vec3(0, 0, radius + 4);
    for (const auto& [reach, fill] :
         {std::pair(radius, colour.darker(150)), {radius - 1, colour}}) {
        scene.sketch.disc(centre, Vec3::along(0, reach), Vec3::along(1, reach),
                          mixed(fill, colours().background, paleness));
        centre[2] -= 0.2;
    }
    if (look.hatched)
        hatchParallelogram(scene.sketch, centre, Vec3::along(0, radius * 0.7),
                           Vec3::along(1, radius * 0.7), look.colour);
}

/// The side of a dot as large as the node is in this layout.
double dotSideIn(const GridLayout& layout, PartId node) {
    if (!layout.isPresent(node)) return 0;
    return std::min(layout.pitch() * (layout.isRotating() ? 0.15 : 0.7), 22.0);
}

} // namespace

void drawLooseNodes(GridScene& scene, const NodeLooks& looks) {
    const GridLayout& layout = scene.layout;
    const auto faces = facesInSight(layout, looks);
    const auto& directions = layout.directions();
    const double margin = layout.pitch();
    drawBlockWalls(scene);
    layout.forEachNodeIn(
        scene.view().adjusted(-margin, -margin, margin, margin),
        [&](PartId node, const Vec3& spot) {
            const NodeLook& look = looks.of(node);
            if (look.size == 0) return;
            if (layout.isRotating()) {
                drawBall(scene, spot, look);
                return;
            }
            const double half = scene.sizeOf(look) / 2;
            const Vec3 centre = spot + scene.lift(scene.rankOf(look));
            for (const CubeFace& face : faces) {
                const Vec3 middle = centre + directions[face.slot].edge * (face.way * half);
                const Vec3 u = directions[(face.slot + 1) % 3].edge * half;
                const Vec3 v = directions[(face.slot + 2) % 3].edge * half;
                const QRgb colour = face.colours[looks.kindOf(node)];
                // A darker rim sets each face off from whatever is behind it.
                const double inner = 1 - std::min(0.9 / (half * layout.pitch()), 0.2);
                drawParallelogram(scene.sketch, middle, u, v, QColor(colour).darker(135).rgb());
                drawParallelogram(scene.sketch, middle - Vec3(0, 0, 0.2), u * inner, v * inner,
                                  colour);
                if (look.hatched) hatchParallelogram(scene.sketch, middle, u, v, colour);
            }
        });
}

void drawNodesInTransit(GridScene& scene, const NodeLooks& looks) {
    constexpr double kMostDots = 12000;
    // Pixels of all the dots together, since software rendering pays for each.
    constexpr double kMostPaint = 1.5e6;
    if (!scene.transit) return;
    const GridLayout& from = scene.transit->from;
    const int nodes = scene.layout.grid().nodeCount();
    const auto sideOf = [&](PartId before, PartId after) {
        // Dots stay small for most of the way, or they would run together.
        const auto [first, last] =
            std::pair(dotSideIn(scene.transit->from, before), dotSideIn(scene.layout, after));
        return std::pow(std::lerp(std::cbrt(first), std::cbrt(last), scene.transit->share), 3);
    };
    const double widest = sideOf(from.standIn(0), scene.layout.standIn(0));
    const double kept = std::min(kMostDots, kMostPaint / (widest * widest + 1)) / nodes;
    const double depth = std::lerp(from.depth(), scene.layout.depth(), scene.transit->share);
    const auto inSlice = [](const GridLayout& layout, PartId node) {
        return layout.projection().kind == Projection::Kind::Slice && layout.isPresent(node) &&
               layout.pitch() >= 7;
    };
    for (PartId node = 0; node < nodes; ++node) {
        const NodeLook& look = looks.of(node);
        // Multiples of the golden ratio spread evenly.
        const double lot = static_cast<std::uint32_t>(node) * 2654435769U / 4294967296.0;
        if (look.size == 0 || (lot > kept && !inSlice(from, node) && !inSlice(scene.layout, node)))
            continue;
        const double side = sideOf(node, node);
        if (side == 0) continue;
        const double half = std::max(side * (0.4 + 0.6 * look.size), 2.0) / 2;
        const Vec3 spot = scene.spotOf(node);
        drawParallelogram(scene.sketch, spot + scene.lift(look.rank), Vec3::along(0, half),
                          Vec3::along(1, half),
                          mixed(look.colour, colours().background, palenessAt(spot, depth)).rgb());
    }
}

} // namespace toroscope
