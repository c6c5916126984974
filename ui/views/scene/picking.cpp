#include "ui/views/scene/picking.h"

#include "ui/views/picture/distance.h"
#include "ui/views/scene/tiles.h"

#include <QLineF>

#include <limits>
#include <ranges>

namespace toroscope {
namespace {

/// How near to the eye the ray through `origin` enters the unit's box.
std::optional<double> entryInto(const UnitTarget& unit, const Vec3& origin, const Vec3& toward) {
    double entry = std::numeric_limits<double>::max();
    double exit = -entry;
    for (int axis = 0; axis < 3; ++axis) {
        const double offset = unit.centre[axis] - origin[axis];
        if (std::abs(toward[axis]) < 1e-9) {
            if (std::abs(offset) > unit.half) return std::nullopt;
            continue;
        }
        const double reach = unit.half / std::abs(toward[axis]);
        entry = std::min(entry, offset / toward[axis] + reach);
        exit = std::max(exit, offset / toward[axis] - reach);
    }
    return entry >= exit ? std::optional(entry) : std::nullopt;
}

/// Points of a part to try clicking, its middle first.
std::vector<Vec3> aimsAt(const Scene& scene, PartId part) {
    std::vector<Vec3> aims;
    for (const UnitTarget& unit : scene.units) {
        if (unit.part != part) continue;
        aims.push_back(unit.centre);
        for (const double reach : {0.5, 0.8})
            for (const Vec3& corner : silhouetteOf(scene.camera, unit.centre, unit.half * reach))
                aims.push_back(corner);
    }
    for (const LinkTarget& link : scene.links) {
        if (link.part != part) continue;
        const auto path = scene.pathOf(link);
        for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7, 0.25, 0.75, 0.2, 0.8, 0.1, 0.9}) {
            const double along = share * (path.size() - 1.0);
            const auto index = static_cast<std::size_t>(along);
            aims.push_back(path[index] + (path[index + 1] - path[index]) * (along - index));
        }
    }
    return aims;
}

} // namespace

std::optional<Hit> Picker::at(QPointF pixel) const {
    const Camera& camera = scene.camera;
    if (scene.lattice.isTiled()) {
        const auto unit = tileAt(scene, unitCount, pixel);
        return unit ? std::optional(Hit{*unit, scene.lattice.centreOf(*unit)}) : std::nullopt;
    }

    const Vec3 origin = camera.pointAt(pixel);
    // A link's sign is far easier to hit than the link.
    for (const auto& [part, at] : std::views::reverse(scene.outageSigns))
        if (!unitsOnly && part >= unitCount &&
            QLineF(pixel, at).length() <= scene.outageSignRadius())
            return Hit{part, origin};

    std::optional<Hit> best;
    std::pair<Layer, double> bestRank;
    const auto offer = [&](PartId part, Layer layer, double nearness, double handicap) {
        const std::pair rank(layer, nearness - handicap);
        if (best && rank <= bestRank) return;
        best = {part, origin + camera.toward * nearness};
        bestRank = rank;
    };

    for (const UnitTarget& unit : scene.units)
        if (const auto entry = entryInto(unit, origin, camera.toward))
            offer(unit.part, unit.layer, *entry, 0);
    if (unitsOnly) return best;

    // From afar a unit is small, so the links that lie across its faces give way to it.
    const double reach = scene.detailed ? 4.5 : 2.5;
    const double handicap = scene.detailed ? -0.15 : 0.5;
    for (const LinkTarget& link : scene.links) {
        const auto path = scene.pathOf(link);
        for (std::size_t index = 1; index < path.size(); ++index) {
            const auto [distance, along] =
                approachOf(pixel, camera.project(path[index - 1]), camera.project(path[index]));
            if (distance > reach) continue;
            const Vec3 point = path[index - 1] + (path[index] - path[index - 1]) * along;
            offer(link.part, link.layer, camera.nearness(point),
                  handicap + distance / camera.scale);
        }
    }
    return best;
}

std::optional<QPoint> Picker::pixelOf(PartId part) const {
    if (scene.lattice.isTiled())
        return scene.camera.project(scene.lattice.centreOf(part)).toPoint();
    const std::vector<Vec3> aims = aimsAt(scene, part);
    if (aims.empty()) return std::nullopt;
    for (const Vec3& aim : aims) {
        const QPoint pixel = scene.camera.project(aim).toPoint();
        if (const auto hit = at(pixel); hit && hit->part == part) return pixel;
    }
    return scene.camera.project(aims.front()).toPoint();
}

} // namespace toroscope
