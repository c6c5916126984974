#include "ui/views/pod/switch_inside.h"

#include "core/engine/pod/switch_settings.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/cables.h"
#include "ui/views/machine/solids.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/signs.h"
#include "ui/views/pod/pod_scene.h"
#include "ui/views/pod/pod_text.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace toroscope {
namespace {

/// A cube's + port comes after its − port, so a circuit to the next cube crosses nothing.
QPointF towardsPort(const SwitchRing& ring, int cube, bool plus) {
    const double apart = std::min(0.24, std::max(ring.cubeSize * 0.32, 9.0) / ring.pitch());
    return ring.towards(cube + (plus ? apart : -apart));
}

double portRadius(const SwitchRing& ring) {
    return std::clamp(ring.pitch() * 0.2, 1.0, 9.0);
}

void drawSwitchPort(PodScene& scene, const SwitchRing& ring, const pod::OpticalLink& link) {
    Sketch& sketch = scene.sketch(PodLayer::Sheet);
    const Subject& subject = scene.subject;
    const PartId part = scene.machine.partOf(link);
    const QPointF at = ring.centre + towardsPort(ring, link.cube, link.plus) * ring.radius;
    const double radius = portRadius(ring);
    const bool down = subject.isDown(part);
    const QColor colour = down                     ? colours().failure
                          : subject.hasHeat()      ? heatColour(subject.heatOf(part))
                          : subject.holderOf(part) ? colours().ink
                                                   : colours().freeLink;
    sketch.line(PodScene::onSheet(at), PodScene::onSheet(scene.layout.cubes[link.cube].at),
                {down ? colour : axisColour(pod::axisOfSwitch(link.ocs)), radius > 5 ? 2 : 0.9});
    const auto disc = [&](double size, const QColor& fill, double lift) {
        sketch.disc(PodScene::onSheet(at, lift), Vec3::along(0, size), Vec3::along(2, size), fill);
    };
    disc(radius, colour, 40);
    if (!link.plus) disc(radius - std::min(1.5, radius * 0.36), colours().paper, 42);
    const double pixels = radius * scene.sheet.scale;
    scene.targets.push_back({part, circleAround(scene.pixelOf(at), pixels * 1.25), true});
    if (down)
        scene.signs.push_back(
            {PodSign::Kind::Down, scene.pixelOf(at), std::clamp(pixels, 6.0, 11.0), part});
    else if (pixels >= 5.5)
        scene.labels.push_back({scene.pixelOf(at), link.plus ? "+" : "−",
                                std::min(pixels * 1.7, 18.0),
                                link.plus ? textColourOn(colour) : colour, true});
}

/// It leaves the rim square on, and dips the deeper the farther it goes.
Path courseOfCircuit(const SwitchRing& ring, const pod::Circuit& circuit) {
    constexpr int kSegments = 20;
    const QPointF from = towardsPort(ring, circuit.plusCube, true);
    const QPointF to = towardsPort(ring, circuit.minusCube, false);
    const double inner = 1 - std::min(0.92, 0.16 + 0.42 * QLineF(from, to).length());
    Path path;
    for (int step = 0; step <= kSegments; ++step) {
        const double t = 1.0 * step / kSegments;
        const double s = 1 - t;
        const QPointF at =
            from * (s * s * (s + 3 * t * inner)) + to * (t * t * (t + 3 * s * inner));
        path.push_back(PodScene::onSheet(ring.centre + at * ring.radius));
    }
    return path;
}

void drawCircuits(PodScene& scene, const SwitchRing& ring, bool down) {
    Sketch& sketch = scene.sketch(PodLayer::Sheet);
    const RunningJob* selected = scene.subject.selectedJob();
    // By job: the deepest point of its circuits, which has the most room for its name.
    std::map<JobId, QPointF> deepest;
    for (const pod::Circuit& circuit :
         pod::circuitsOf(scene.focus().ocs, scene.snapshot().running)) {
        const Path path = courseOfCircuit(ring, circuit);
        const bool faded = selected && selected->job != circuit.job;
        const QColor colour = jobColour(scene.snapshot(), circuit.job);
        const double width = std::clamp(ring.pitch() * scene.sheet.scale * 0.1, 1.2, 5.5);
        if (down) {
            drawDashed(sketch, path, {colours().failure, width * 0.8});
        } else if (faded) {
            sketch.stroke(path, {mixed(colour, colours().paper, 0.6), width * 0.7});
        } else {
            // Each lies over the last, with a pale edge, so that it can be followed through a
            // crossing.
            const double lift = 20.0 * circuit.plusCube / ring.cubes;
            if (width > 1.5) sketch.stroke(path, {colours().paper, width + 2.4, lift - 2.5});
            sketch.stroke(path, {wireColour(colour), width + 0.6, lift - 0.62});
            sketch.stroke(path, {colour, width - 0.6, lift + 0.66});
        }
        for (const pod::OpticalLink& link : {circuit.plusLink(), circuit.minusLink()})
            scene.addCourse(scene.machine.partOf(link), scene.sheet, path, false);
        const Vec3 middle = pointOn(path, 0.5);
        const QPointF at(middle[0], -middle[2]);
        QPointF& best = deepest.try_emplace(circuit.job, at).first->second;
        if (QLineF(at, ring.centre).length() < QLineF(best, ring.centre).length()) best = at;
    }
    if (ring.cubeSize * scene.sheet.scale > 34) return; // the cubes themselves have the names
    std::vector<QRectF> taken;
    const double size = scene.lettering(0.9);
    for (const auto& [job, at] : deepest) {
        const QString name = jobCaption(scene.subject, job);
        QRectF box(0, 0, std::min<qsizetype>(name.size(), 7) * size * 0.7 + 6, size * 1.35);
        QLineF inwards(at, ring.centre);
        inwards.setLength(size * 1.3 / scene.sheet.scale);
        box.moveCenter(scene.pixelOf(inwards.p2()));
        if (std::ranges::any_of(taken, [&](const QRectF& old) { return old.intersects(box); }))
            continue;
        taken.push_back(box);
        const QColor colour = jobColour(scene.snapshot(), job);
        scene.labels.push_back(
            {box.center(), name, size, textColourOn(colour), true, 0.5, box.width(), 0, colour});
    }
}

void nameRingCubes(PodScene& scene, const SwitchRing& ring) {
    const double reach = ring.radius + 9 + ring.cubeSize * 1.15;
    const double pitch = ring.pitch() * reach / ring.radius * scene.sheet.scale;
    const bool upright = pitch > scene.lettering() * 3.4;
    const double size =
        std::clamp(pitch * 0.9, 8.5, std::max(8.5, scene.lettering(upright ? 1.1 : 0.9)));
    const auto every = static_cast<int>(std::ceil(size / pitch));
    for (int cube = 0; cube + every <= ring.cubes; cube += every) {
        const QPointF way = ring.towards(cube);
        const bool left = way.x() < -1e-6;
        const double degrees = 360.0 * cube / ring.cubes + (left ? 90 : -90);
        const QPointF at = scene.pixelOf(ring.centre + way * reach);
        const bool broken = scene.broken.contains(cube);
        scene.labels.push_back({upright ? at + way * size : at, qText(pod::cubeName(cube)), size,
                                broken ? colours().failure : colours().ink, broken,
                                upright ? 0.5
                                : left  ? 1
                                        : 0,
                                0, upright ? 0 : degrees});
    }
}

/// A glass cube, with the two chips whose links lead to this switch.
void drawServedSpot(PodScene& scene) {
    QRectF& column = scene.rooms.column;
    const double size = scene.rooms.textSize;
    const QRectF box(column.topLeft(), QSizeF(column.width(), size * 16.5));
    if (column.height() < box.height() * 2) return;
    const int axis = pod::axisOfSwitch(scene.focus().ocs);
    const QColor colour = axisColour(axis);
    const CubeBody body{scene.overSheet({box.center().x(), box.top() + size * 7.6}), size * 1.15};
    Sketch& sketch = scene.sketch(PodLayer::Racked);
    const auto say = [&](double line, const QString& text, bool bold) {
        scene.labels.push_back({scene.pixelOf({box.center().x(), box.top() + size * line}), text,
                                scene.lettering(), bold ? colours().ink : colours().mutedInk, bold,
                                0.5, box.width() * scene.sheet.scale});
    };
    say(0.7, "On every cube", true);
    for (const bool plus : {true, false}) {
        const pod::OpticalLink link{0, scene.focus().ocs, plus};
        const auto [x, y, z] = pod::pointOf(link.chip());
        const Vec3 out = Vec3::along(axis, body.chip * (plus ? 1 : -1));
        drawChipBlock(sketch, body, {{x, y, z}}, jobLook(colour));
        scene.sketch(PodLayer::Over)
            .tube(std::array{body.portOf(link), body.portOf(link) + out * 1.7}, {colour, 3});
        scene.labels.push_back({scene.turned.project(body.portOf(link) + out * 2.2),
                                plus ? "+" : "−", scene.lettering(1.2), textColourOn(colour), true,
                                0.5, 0, 0, colour});
        say(plus ? 14.4 : 15.7,
            QString("%1 port: chip %2,%3,%4").arg(plus ? "+" : "−").arg(x).arg(y).arg(z), false);
    }
    drawChipBlock(sketch, body, blocksOfChips(kEveryChip, false).front(),
                  {.colour = seeThrough(colours().freeUnit, 0.35),
                   .outline = {colours().mutedInk, 1.2},
                   .gap = -0.02});
    column.setTop(box.bottom() + 8);
}

} // namespace

void drawSwitchInside(PodScene& scene) {
    const SwitchRing ring(scene.rooms, scene.machine.cubeCount());
    const int ocs = scene.focus().ocs;
    const PartId part = scene.machine.partOfSwitch(ocs);
    const bool down = scene.subject.isDown(part);
    const QColor rim = down ? colours().failure : colours().freeLink;
    for (const auto& [radius, fill, lift] :
         {std::tuple(ring.radius + 1, rim, -4.0),
          {ring.radius - 1, mixed(colours().paper, rim, 0.09), -2.0}})
        scene.sketch(PodLayer::Sheet)
            .disc(PodScene::onSheet(ring.centre, lift), Vec3::along(0, radius),
                  Vec3::along(2, radius), fill);
    drawCircuits(scene, ring, down);
    for (int cube = 0; cube < ring.cubes; ++cube)
        for (const bool plus : {true, false})
            drawSwitchPort(scene, ring, {cube, ocs, plus});
    nameRingCubes(scene, ring);
    drawServedSpot(scene);
    if (down) scene.signs.push_back({PodSign::Kind::Down, scene.pixelOf(ring.centre), 18, part});
}

} // namespace toroscope
