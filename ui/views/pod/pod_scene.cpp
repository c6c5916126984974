#include "ui/views/pod/pod_scene.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

/// Framing limits the zoom by the size of its unit, which is so many of the sheet's pixels.
constexpr double kSheetUnit = 24;

} // namespace

Framing podFraming(QSizeF viewport) {
    return {.halfExtent = Vec3(viewport.width(), 1, viewport.height()) * (0.5 / kSheetUnit),
            .viewport = viewport,
            .sheet = QMarginsF()};
}

PodLayout podLayoutOf(const PodViewing& viewing, int cubes) {
    return podLayoutBetween(viewing.origin,
                            podLayoutOf(viewing.focus, cubes, viewing.viewport,
                                        viewing.options.legend,
                                        Camera(viewing.pose.azimuth, viewing.pose.elevation)),
                            viewing.arrival);
}

PodScene::PodScene(const Subject& shown, const PodViewing& how)
    : subject(shown), machine(*podOf(shown.machine())), viewing(how),
      rooms(how.viewport, how.options.legend, how.focus.shows),
      layout(podLayoutOf(how, machine.cubeCount())), sheet(0, 0),
      turned(how.pose.azimuth * (1 - layout.flatness),
             std::lerp(how.pose.elevation, 90, layout.flatness)) {
    const Framing framing = podFraming(how.viewport);
    sheet.centre = turned.centre =
        framing.cameraFor(how.pose).project({-framing.halfExtent[0], 0, framing.halfExtent[2]});
    sheet.scale = turned.scale = how.pose.zoom;
    layers = {Sketch(sheet), Sketch(turned), Sketch(turned), Sketch(turned)};
    for (const CubeStand& stand : layout.cubes)
        cubes.push_back(
            {{overSheet(stand.at, stand.depth), stand.chip, stand.spread, layout.flatness},
             stand.out ? PodLayer::Out : PodLayer::Racked});
    for (const auto& [part, until] : snapshot().outages) {
        if (!subject.isDown(part)) continue;
        if (const auto ocs = machine.switchOf(part))
            switchesDown.push_back(*ocs);
        else if (const auto link = machine.linkOf(part))
            broken[link->cube].push_back(part);
        else
            broken[pod::cubeOf(part)].push_back(part);
    }
}

double PodScene::lettering(double share) const {
    return rooms.textSize * std::min(share * sheet.scale, std::max(share, 1.35));
}

void PodScene::drawPlate(const QRectF& box, const QColor& fill, const Pen& edge, double lift) {
    const std::array corners{onSheet(box.topLeft(), lift), onSheet(box.topRight(), lift),
                             onSheet(box.bottomRight(), lift), onSheet(box.bottomLeft(), lift)};
    Sketch& flat = sketch(PodLayer::Sheet);
    flat.quad(corners, fill.rgba());
    if (!edge.colour.isValid()) return;
    // Each side reaches over the corner, which would otherwise be notched.
    for (std::size_t side = 0; side < corners.size(); ++side) {
        const Vec3 over = Vec3::along(side % 2 == 0 ? 0 : 2, edge.width / 2 / sheet.scale) *
                          (side == 0 || side == 3 ? 1 : -1);
        flat.line(corners[side], corners[(side + 1) % corners.size()] + over, edge);
    }
}

void PodScene::addCourse(PartId part, const Camera& camera, std::span<const Vec3> path,
                         bool mayHide) {
    PodTarget& target = targets.emplace_back(PodTarget{part, {}});
    for (const Vec3& point : path)
        target.outline << camera.project(point);
    if (mayHide) target.nearness = camera.nearness(between(path.front(), path.back(), 0.5));
}

} // namespace toroscope
