#include "ui/views/machine/picking.h"

#include "ui/views/machine/cables.h"
#include "ui/views/machine/tiles.h"
#include "ui/views/picture/distance.h"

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
            if (std::abs(offset) > unit.half[axis]) return std::nullopt;
            continue;
        }
        const double reach = unit.half[axis] / std::abs(toward[axis]);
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
        for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7, 0.25, 0.75, 0.2, 0.8, 0.1, 0.9})
            aims.push_back(pointOn(link.path, share));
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
    for (const SceneCallout& callout : scene.callouts)
        if (!unitsOnly && callout.part && callout.box.contains(pixel))
            return Hit{*callout.part, origin};
    // A link's sign is far easier to hit than the link.
    for (const auto& [part, at] : std::views::reverse(scene.outageSigns))
        if (!unitsOnly && part >= unitCount &&
            QLineF(pixel, at).length() <= scene.outageSignRadius())
            return Hit{part, origin};

    std::optional<Hit> best;
    std::pair<Prominence, double> bestRank;
    const auto offer = [&](PartId part, Prominence standing, double nearness, double handicap) {
        const std::pair rank(standing, nearness - handicap);
        if (best && rank <= bestRank) return;
        best = {part, origin + camera.toward * nearness};
        bestRank = rank;
    };

    for (const UnitTarget& unit : scene.units)
        if (const auto entry = entryInto(unit, origin, camera.toward))
            offer(unit.part, unit.rank, *entry, 0);
    if (unitsOnly) return best;

    const double reach = scene.camera.scale > 60 || !scene.wired ? 5 : 2.5;
    // Links end inside their units, and give way to them.
    constexpr double kHandicap = 0.1;
    for (const LinkTarget& link : scene.links) {
        const Path& path = link.path;
        for (std::size_t index = 1; index < path.size(); ++index) {
            const auto [distance, along] =
                approachOf(pixel, camera.project(path[index - 1]), camera.project(path[index]));
            if (distance > reach) continue;
            const Vec3 point = path[index - 1] + (path[index] - path[index - 1]) * along;
            offer(link.part, link.rank, camera.nearness(point),
                  kHandicap + distance / camera.scale);
        }
    }
    return best;
}

std::optional<QPoint> Picker::pixelOf(PartId part) const {
    if (scene.lattice.isTiled())
        return scene.camera.project(scene.lattice.centreOf(part)).toPoint();
    const std::vector<Vec3> aims = aimsAt(scene, part);
    for (const Vec3& aim : aims) {
        const QPoint pixel = scene.camera.project(aim).toPoint();
        if (const auto hit = at(pixel); hit && hit->part == part) return pixel;
    }
    for (const SceneCallout& callout : scene.callouts)
        if (callout.part == part) return callout.box.center().toPoint();
    if (aims.empty()) return std::nullopt;
    return scene.camera.project(aims.front()).toPoint();
}

} // namespace toroscope
