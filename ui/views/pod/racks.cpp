#include "ui/views/pod/racks.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/captions.h"
#include "ui/views/pod/cube_fillings.h"
#include "ui/views/pod/pod_text.h"

#include <algorithm>

namespace toroscope {
namespace {

/// Every rack is cabled to every bank of switches.
void drawFibreTrays(PodScene& scene) {
    Sketch& sketch = scene.sketch(PodLayer::Sheet);
    const QRectF& racks = scene.layout.racks;
    const QRectF& strip = scene.rooms.strip;
    const Pen pen{colours().freeLink, 1.3};
    const auto run = [&](QPointF from, QPointF to) {
        sketch.line(PodScene::onSheet(from, -10), PodScene::onSheet(to, -10), pen);
    };
    const double trunk = racks.right() + 5;
    const double foot = (scene.rooms.stage.bottom() + strip.top()) / 2;
    const auto heightOfRow = [&](int row) {
        return scene.layout.rackOf(row * scene.layout.columns).center().y();
    };
    for (int row = 0; row < scene.layout.rows(); ++row)
        run({scene.layout.rackOf(0).center().x(), heightOfRow(row)}, {trunk, heightOfRow(row)});
    run({trunk, heightOfRow(0)}, {trunk, foot});
    for (int axis = 0; axis < kAxes; ++axis) {
        const double drop = strip.left() + strip.width() * axis / kAxes + strip.height() / 2;
        run({trunk, foot}, {drop, foot});
        run({drop, foot}, {drop, strip.top() + 2});
    }
}

std::vector<QColor> rackRimsOf(const PodScene& scene) {
    std::vector<QColor> rims(scene.cubes.size());
    for (const Ghost& ghost : podGhostsOf(scene)) {
        if (ghost.kind == Ghost::Kind::Spare) continue;
        forEachCubeIn(scene.machine, ghost.placement.parts, [&](int cube, ChipBits /*chips*/) {
            if (!rims[cube].isValid()) rims[cube] = ghostColour(ghost.kind);
        });
    }
    for (const auto& [cube, parts] : scene.broken)
        rims[cube] = colours().failure;
    return rims;
}

} // namespace

void drawPodRacks(PodScene& scene) {
    if (scene.layout.racks.isEmpty()) return;
    const bool named = scene.focus().showsRacks() && scene.hasArrived();
    if (named) drawFibreTrays(scene);
    const std::vector<QColor> rims = rackRimsOf(scene);
    for (int cube = 0; cube < std::ssize(scene.cubes); ++cube) {
        const QRectF rack = scene.layout.rackOf(cube);
        const QColor& rim = rims[cube];
        const bool away = scene.layout.cubes[cube].out && !scene.focus().showsRacks();
        QColor fill = rim.isValid() ? mixed(colours().floor, rim, 0.13) : colours().floor;
        Pen edge{rim, named ? 2 : 1.2};
        if (away && !rim.isValid()) {
            const RunningJob* job = scene.subject.holderOf(cube * pod::kChipsInCube);
            const bool torus = job && scene.focus().shows == PodFocus::Shows::Torus;
            fill = torus ? jobColour(scene.snapshot(), job->job) : colours().accent;
            edge = {colours().ink, 1};
        }
        scene.drawPlate(rack, fill, edge);
        const QRectF box = scene.pixelsOf(rack);
        const double size =
            std::min(scene.lettering(box.height() > 110 ? 1.2 : 0.9), box.height() * 0.225);
        if (named && size >= 7)
            scene.labels.push_back({box.topLeft() + QPointF(size * 0.25, size * 0.68),
                                    qText(pod::cubeName(cube)), size,
                                    rim.isValid() ? rim : colours().mutedInk, rim.isValid(), 0});
        else if (away && scene.hasArrived() && box.width() > 30)
            scene.labels.push_back({box.center(), qText(pod::cubeName(cube)), scene.lettering(0.9),
                                    textColourOn(fill), true});
    }
    if (scene.focus().showsRacks() || !scene.hasArrived() || scene.rooms.column.isEmpty()) return;
    const QRectF& racks = scene.layout.racks;
    scene.labels.push_back(
        {scene.pixelOf({racks.center().x(), racks.top() - scene.rooms.textSize * 0.9}),
         scene.focus().shows == PodFocus::Shows::Torus ? "Where its cubes are" : "Where it is",
         scene.lettering(), colours().ink, true});
    scene.rooms.column.setTop(racks.bottom() + 10);
}

void drawPodQueueHead(PodScene& scene) {
    const auto head = scene.snapshot().head;
    QRectF& column = scene.rooms.column;
    const double size = scene.rooms.textSize;
    const QRectF box(column.topLeft(), QSizeF(column.width(), size * 11.5));
    if (!head || column.height() < box.height() * 3) return;
    const Request& request = scene.snapshot().workload().requestOf(*head);
    if (request.shape.size() != kAxes) return;
    const pod::Slice slice{{request.shape[0], request.shape[1], request.shape[2]},
                           request.topology};
    const int cubes = request.units / pod::kChipsInCube;
    const auto whole = scene.machine.wholeCubesIn(scene.snapshot().available).size();
    const auto say = [&](double line, const QString& text, bool bold) {
        scene.labels.push_back({scene.pixelOf({box.center().x(), box.top() + size * line}), text,
                                scene.lettering(), bold ? colours().ink : colours().mutedInk, bold,
                                0.5, box.width() * scene.sheet.scale});
    };
    say(0.7, "First in the queue", true);
    say(2, "Job " + jobCaption(scene.subject, *head) + ", " + qText(sidesText(slice.sides)), false);
    say(10.7,
        cubes == 0 ? QString("Needs part of a cube")
        : cubes > 1 && needsFixedBoxes(scene.snapshot())
            ? QString("Needs a box of %1 cubes").arg(cubes)
            : QString("Needs %1 %2; %3 free")
                  .arg(cubes)
                  .arg(cubes == 1 ? "cube" : "cubes")
                  .arg(whole),
        false);
    const QRectF room = box.adjusted(0, size * 3, 0, -size * 1.7);
    constexpr double kPitch = 4.4;
    const CubeStack stack(cubes > 0 ? slice.sidesInCubes() : Sides{1, 1, 1}, kPitch, scene.turned);
    const double chip = std::min(stack.chipToFit(room.size(), {2, 2, 2}), size);
    const SolidLook look = jobLook(jobColour(scene.snapshot(), *head));
    const ChipBits chips = cubes > 0 ? kEveryChip : (ChipBits{1} << request.units) - 1;
    for (int index = 0; index < std::max(cubes, 1); ++index) {
        const Vec3 offset = stack.offsetOf(cubes > 0 ? slice.positionOf(index) : pod::Point{});
        drawChipBlock(scene.sketch(PodLayer::Racked),
                      {scene.overSheet(room.center()) + offset * chip, chip},
                      blocksOfChips(chips, false).front(), look);
    }
    scene.headBox = scene.pixelsOf(box);
    column.setTop(box.bottom() + 8);
}

void labelOpenedCube(PodScene& scene) {
    const CubeBody& body = scene.cubes[scene.focus().cube].body;
    const Camera& camera = scene.turned;
    const double size = scene.lettering(1.1);
    for (int z = 0; z < pod::kCubeSide && std::abs(camera.up[2]) > 0.4; ++z) {
        const ChipBlock plane{{0, 0, z}, {pod::kCubeSide, pod::kCubeSide, 1}};
        const double reach = spanOf(body.halfOf(plane), camera.right) / 2 * camera.scale;
        scene.labels.push_back({camera.project(body.centreOf(plane)) - QPointF(reach + size, 0),
                                QString("z = %1").arg(z), size, axisColour(2), true, 1});
    }
    // Along the two near edges of the lowest plane.
    for (const int axis : {0, 1}) {
        if (std::abs(camera.right[axis]) < 0.3) continue;
        const int across = 1 - axis;
        const auto pixelAt = [&](double along, double out) {
            return camera.project(body.centre +
                                  (Vec3::along(axis, along) +
                                   Vec3::along(across, camera.facing(across) * out) -
                                   Vec3::along(2, 1.5 * CubeBody::kSpreadPitch + 0.3)) *
                                      body.chip);
        };
        for (int at = 0; at < pod::kCubeSide; ++at)
            scene.labels.push_back(
                {pixelAt(at - 1.5, 2.35), QString::number(at), size, colours().mutedInk});
        scene.labels.push_back(
            {pixelAt(0, 3.1), axisLetter(axis), size * 1.15, axisColour(axis), true});
    }
}

} // namespace toroscope
