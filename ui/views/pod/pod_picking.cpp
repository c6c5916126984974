#include "ui/views/pod/pod_picking.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace toroscope {
namespace {

std::optional<double> nearnessAlong(const Vec3& origin, const Vec3& toward, const Vec3& centre,
                                    const Vec3& half) {
    double nearest = std::numeric_limits<double>::max();
    double farthest = -nearest;
    for (int axis = 0; axis < kAxes; ++axis) {
        const double offset = centre[axis] - origin[axis];
        if (std::abs(toward[axis]) < 1e-9) {
            if (std::abs(offset) > half[axis]) return std::nullopt;
            continue;
        }
        const double reach = half[axis] / std::abs(toward[axis]);
        nearest = std::min(nearest, offset / toward[axis] + reach);
        farthest = std::max(farthest, offset / toward[axis] - reach);
    }
    return farthest <= nearest ? std::optional(nearest) : std::nullopt;
}

double distanceToCourse(const QPolygonF& course, QPointF pixel) {
    double least = std::numeric_limits<double>::max();
    for (qsizetype index = 1; index < course.size(); ++index) {
        const QPointF way = course[index] - course[index - 1];
        const double share = QPointF::dotProduct(pixel - course[index - 1], way) /
                             (QPointF::dotProduct(way, way) + 1e-9);
        least = std::min(
            least, QLineF(pixel, course[index - 1] + way * std::clamp(share, 0.0, 1.0)).length());
    }
    return least;
}

std::vector<QPointF> pixelsToTry(const PodScene& scene, PartId part) {
    std::vector<QPointF> pixels;
    if (scene.machine.isUnit(part)) {
        const CubeBody& body = scene.cubes[pod::cubeOf(part)].body;
        const ChipBlock chip{pod::pointOf(part)};
        pixels.push_back(scene.turned.project(body.centreOf(chip)));
        for (int axis = 0; axis < kAxes; ++axis)
            pixels.push_back(scene.turned.project(
                body.centreOf(chip) +
                Vec3::along(axis, scene.turned.facing(axis) * body.halfOf(chip)[axis])));
    }
    for (const PodTarget& target : scene.targets) {
        if (target.part != part) continue;
        const qsizetype middle = target.outline.size() / 2;
        pixels.push_back(target.closed ? target.outline.boundingRect().center()
                                       : (target.outline[middle - 1] + target.outline[middle]) / 2);
    }
    for (const PodSign& sign : scene.signs)
        if (sign.part == part) pixels.push_back(sign.at);
    return pixels;
}

} // namespace

std::optional<double> nearnessOfBox(const Camera& camera, QPointF pixel, const Vec3& centre,
                                    const Vec3& half) {
    return nearnessAlong(camera.pointAt(pixel), camera.toward, centre, half);
}

std::optional<ChipHit> podChipAt(const PodScene& scene, QPointF pixel) {
    const Vec3 origin = scene.turned.pointAt(pixel);
    const Vec3& toward = scene.turned.toward;
    std::optional<ChipHit> best;
    std::tuple<PodLayer, int, double> bestRank;
    for (int index = 0; index < std::ssize(scene.cubes); ++index) {
        const DrawnCube& cube = scene.cubes[index];
        if (!nearnessAlong(origin, toward, cube.body.centre, cube.body.halfExtent())) continue;
        const Vec3 half = cube.body.halfOf({});
        for (int chip = 0; chip < pod::kChipsInCube; ++chip) {
            const auto nearness =
                nearnessAlong(origin, toward, cube.body.centreOf({pod::pointOf(chip)}), half);
            if (!nearness) continue;
            const auto body =
                static_cast<int>(2 * (cube.solid >> chip & 1U) + (cube.glass >> chip & 1U));
            const std::tuple rank(cube.layer, body, *nearness);
            if (best && rank <= bestRank) continue;
            best = {index * pod::kChipsInCube + chip, *nearness};
            bestRank = rank;
        }
    }
    return best;
}

std::optional<PartId> podPartAt(const PodScene& scene, QPointF pixel, bool chipsOnly) {
    constexpr double kReach = 4;
    if (scene.headBox.contains(pixel)) return std::nullopt;
    for (const PodNote& note : scene.notes)
        if (note.box.contains(pixel)) return chipsOnly ? std::nullopt : note.part;
    const auto chip = podChipAt(scene, pixel);
    std::optional<PartId> found = chip ? std::optional(chip->chip) : std::nullopt;
    if (chipsOnly) return found;
    for (const PodSign& sign : scene.signs)
        if (sign.part && QLineF(sign.at, pixel).length() <= sign.radius) return sign.part;
    // Over a cube, a link must be hit more exactly.
    double least = chip ? kReach / 2 : kReach;
    for (const PodTarget& target : scene.targets) {
        if (target.closed) {
            if (target.outline.containsPoint(pixel, Qt::OddEvenFill)) return target.part;
        } else if (!chip || (target.nearness && *target.nearness > chip->nearness)) {
            const double distance = distanceToCourse(target.outline, pixel);
            if (distance < least) std::tie(least, found) = std::pair(distance, target.part);
        }
    }
    return found;
}

std::optional<QPointF> pixelOfPodPart(const PodScene& scene, PartId part, bool chipsOnly) {
    const std::vector<QPointF> pixels = pixelsToTry(scene, part);
    if (pixels.empty()) return std::nullopt;
    const auto found = std::ranges::find_if(pixels, [&](QPointF pixel) {
        return podPartAt(scene, pixel.toPoint(), chipsOnly) == part;
    });
    return found == pixels.end() ? pixels.front() : *found;
}

QPolygonF outlineOfChip(const PodScene& scene, PartId chip) {
    const CubeBody& body = scene.cubes[pod::cubeOf(chip)].body;
    const ChipBlock block{pod::pointOf(chip)};
    QPolygonF outline;
    for (const Vec3& corner : silhouetteOf(scene.turned, body.centreOf(block), body.halfOf(block)))
        outline << scene.turned.project(corner);
    return outline;
}

} // namespace toroscope
