#include "ui/views/pod/pod_cubes.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/captions.h"
#include "ui/views/pod/cube_fillings.h"
#include "ui/views/pod/pod_picking.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

/// The floor and far edges of a cube that is not full, so that its blocks have a place.
void drawCubeCage(Sketch& sketch, const CubeBody& body) {
    const Camera& camera = sketch.camera();
    const Vec3 half = body.halfExtent();
    const Vec3 farthest =
        body.centre - Vec3(camera.facing(0), camera.facing(1), camera.facing(2)) * half[0];
    sketch.quad(body.centre - Vec3::along(2, camera.facing(2) * half[2]), Vec3::along(0, half[0]),
                Vec3::along(1, half[1]), mixed(colours().freeUnit, colours().background, 0.35));
    const auto rim = silhouetteOf(camera, body.centre, half);
    for (std::size_t index = 0; index < rim.size(); ++index) {
        sketch.line(rim[index], rim[(index + 1) % rim.size()], {colours().freeLink, 0.9});
        if (index % 2 == 1) sketch.line(farthest, rim[index], {colours().rule, 0.9});
    }
}

void drawFreeChips(Sketch& sketch, const CubeBody& body, ChipBits chips) {
    const Camera& camera = sketch.camera();
    if (body.chip * camera.scale < 4.5) return;
    for (const int chip : SetBits(chips)) {
        const Vec3 centre = body.centreOf({pod::pointOf(chip)});
        if (body.chip * camera.scale > 16)
            sketch.box(centre, body.chip * 0.11, colours().freeLink);
        else
            sketch.quad(centre, camera.right * (body.chip * 0.1), camera.up * (body.chip * 0.1),
                        colours().freeLink);
    }
}

void drawCubeFillings(PodScene& scene, int index, const std::vector<CubeFilling>& fillings) {
    using enum SolidLook::Pass;
    DrawnCube& cube = scene.cubes[index];
    Sketch& sketch = scene.sketch(cube.layer);
    for (const CubeFilling& filling : fillings)
        if (filling.look.pass != Ghost)
            (filling.look.pass == Solid ? cube.solid : cube.glass) |= filling.chips;
    if (cube.solid != kEveryChip && !cube.body.isOpen()) {
        drawCubeCage(sketch, cube.body);
        drawFreeChips(sketch, cube.body,
                      scene.snapshot().available.words()[index] & ~cube.solid & ~cube.glass);
    }
    // Glass shows only what was drawn before it.
    for (const auto pass : {Solid, Glass, Ghost})
        for (const auto& [chips, look] : fillings) {
            if (look.pass != pass) continue;
            for (const ChipBlock& block : blocksOfChips(chips, cube.body.isOpen()))
                drawChipBlock(pass == Ghost && !cube.body.isOpen() && scene.focus().showsRacks()
                                  ? scene.sketch(PodLayer::Over)
                                  : sketch,
                              cube.body, block, look);
        }
}

/// A place on the block that is in sight, and the width that a name may have there.
std::optional<std::pair<QPointF, double>>
spotOnBlock(const PodScene& scene, int cube, const ChipBlock& block, ChipBits chips, double least) {
    const Camera& camera = scene.turned;
    const CubeBody& body = scene.cubes[cube].body;
    const Vec3 half = body.halfOf(block);
    const double width = spanOf(half, camera.right) * camera.scale * 0.92;
    if (width < least) return std::nullopt;
    const auto shows = [&](QPointF pixel) {
        const auto hit = podChipAt(scene, pixel);
        return hit && pod::cubeOf(hit->chip) == cube &&
               (chips >> hit->chip % pod::kChipsInCube & 1U) != 0;
    };
    const auto pixelOfFace = [&](int axis) {
        return camera.project(body.centreOf(block) +
                              Vec3::along(axis, camera.facing(axis) * half[axis]));
    };
    if (body.isOpen()) return std::pair(pixelOfFace(2), width);
    const QPointF middle = camera.project(body.centreOf(block));
    if (chips == kEveryChip && scene.focus().shows != PodFocus::Shows::Torus)
        return std::pair(middle, width);
    const QPointF along(least * 0.5, 0);
    const QPointF up(0, 4);
    for (const QPointF pixel : {middle, pixelOfFace(2), pixelOfFace(1), pixelOfFace(0)})
        if (shows(pixel - along) && shows(pixel + along) && shows(pixel - up) && shows(pixel + up))
            // Only a whole cube is sure to show all of its width.
            return std::pair(
                pixel, chips == kEveryChip ? width : std::min(width, least * 1.5 + width * 0.2));
    return std::nullopt;
}

void labelFilling(PodScene& scene, int cube, const CubeFilling& filling,
                  std::vector<QRectF>& taken) {
    constexpr double kSmallest = 9;
    constexpr double kLetter = 0.7; // its width, for its height
    const SolidLook& look = filling.look;
    const CubeBody& body = scene.cubes[cube].body;
    // In a torus every cube is the same job's, so it is the cubes that are named.
    const bool inTorus =
        scene.focus().shows == PodFocus::Shows::Torus && scene.cubes[cube].layer == PodLayer::Out;
    const QString name = inTorus && !look.name.isEmpty() ? qText(pod::cubeName(cube)) : look.name;
    if (name.isEmpty() || (inTorus && scene.broken.contains(cube))) return;
    const bool pale = look.rank != Prominence::Solid;
    const double length = kLetter * std::clamp<qsizetype>(name.size(), 2, 6);
    if (filling.chips == kEveryChip && body.flatness > 0) {
        scene.labels.push_back(
            {.at = scene.pixelOfCube(cube),
             .text = name,
             .size = std::min(scene.lettering(), body.chip * scene.sheet.scale * 2.6),
             .colour = pale ? colours().mutedInk : textColourOn(look.colour),
             .bold = !pale,
             .widest = body.chip * scene.sheet.scale * 8,
             .backing = look.colour});
        return;
    }
    for (const ChipBlock& block : blocksOfChips(filling.chips, body.isOpen())) {
        const auto spot = spotOnBlock(scene, cube, block, filling.chips, length * kSmallest * 0.72);
        if (!spot) continue;
        const auto [at, width] = *spot;
        const double height = spanOf(body.halfOf(block), scene.turned.up) * scene.turned.scale;
        if (height < kSmallest) continue;
        const double size =
            std::clamp(std::min(width / length, height * 0.4), kSmallest,
                       std::max(kSmallest, scene.lettering(width > 80 ? 1.45 : 1.1)));
        QRectF box(0, 0, std::min(width, size * length), size);
        box.moveCenter(at);
        if (std::ranges::any_of(taken, [&](const QRectF& old) { return old.intersects(box); }))
            continue;
        taken.push_back(box);
        const QColor ink = pale ? colours().mutedInk : textColourOn(look.colour);
        const double small =
            std::min(scene.lettering(0.95), width / (0.62 * look.detail.size() + 0.3));
        const bool roomy = !pale && !inTorus && !look.detail.isEmpty() && small >= kSmallest &&
                           height > size * 3.6;
        const QPointF step(0, roomy ? size * 0.52 : 0);
        scene.labels.push_back(
            {at - step, name, size, ink, !pale, 0.5, width, 0, inTorus ? look.colour : QColor()});
        if (roomy) scene.labels.push_back({at + step, look.detail, small, ink});
    }
}

/// A small cube that many jobs share has their number, in place of a heap of names.
bool labelCrowd(PodScene& scene, int cube, const std::vector<CubeFilling>& fillings) {
    constexpr int kMostNames = 3;
    const CubeBody& body = scene.cubes[cube].body;
    const double pixels = body.chip * scene.sheet.scale;
    const auto jobs = std::ranges::count_if(
        fillings, [](const CubeFilling& filling) { return !filling.look.detail.isEmpty(); });
    if (jobs <= kMostNames || pixels > 17) return false;
    if (pixels > 5 && !body.isOpen())
        scene.labels.push_back({.at = scene.pixelOfCube(cube) + QPointF(0, pixels * 2.35),
                                .text = QString("%1 jobs").arg(jobs),
                                .size = scene.lettering(0.8),
                                .colour = colours().ink,
                                .backing = seeThrough(colours().paper, 0.88)});
    return true;
}

void drawCubeAloft(PodScene& scene, int from, int to, ChipBits chips, double share, JobId job) {
    const FlightPath path{scene.pixelOfCube(from), scene.pixelOfCube(to), {}, {}};
    CubeBody body = scene.cubes[to].body;
    body.centre = scene.turned.pointAt(path.at(share));
    for (const ChipBlock& block : blocksOfChips(chips, body.isOpen()))
        drawChipBlock(scene.sketch(PodLayer::Over), body, block,
                      jobLook(jobColour(scene.snapshot(), job)));
}

void drawPodFlights(PodScene& scene) {
    for (const Flight& flight : scene.subject.flights().all()) {
        const std::vector<int> from = pod::Slice::of(*flight.from).cubes;
        const std::vector<int> to = pod::Slice::of(*flight.to).cubes;
        // The arrow follows a cube that changes, if any does.
        const auto moved = std::ranges::mismatch(from, to);
        const bool changes = moved.in1 != from.end() && moved.in2 != to.end();
        const auto pixelIn = [&](int cube, const Placement& placement) {
            return scene.turned.project(scene.cubes[cube].body.centreOf(
                blocksOfChips(placement.parts.word(cube), false).front()));
        };
        scene.arrows.push_back({pixelIn(changes ? *moved.in1 : from.front(), *flight.from),
                                pixelIn(changes ? *moved.in2 : to.front(), *flight.to),
                                wireColour(jobColour(scene.snapshot(), flight.job)),
                                flight.caption(jobCaption(scene.subject, flight.job))});
        for (std::size_t index = 0; flight.isAloft() && index < to.size(); ++index)
            drawCubeAloft(scene, from[index % from.size()], to[index],
                          flight.to->parts.word(to[index]), flight.travelled(), flight.job);
    }
    if (scene.viewing.swapped >= 1 || scene.viewing.swaps.empty()) return;
    const CubeSwap& swap = scene.viewing.swaps.front();
    drawCubeAloft(scene, swap.broken, swap.spare, kEveryChip, scene.viewing.swapped, swap.job);
}

} // namespace

void drawPodCubes(PodScene& scene) {
    const auto fillings = cubeFillingsOf(scene);
    for (int cube = 0; cube < std::ssize(fillings); ++cube)
        drawCubeFillings(scene, cube, fillings[cube]);
    for (int cube = 0; cube < std::ssize(fillings); ++cube) {
        // Names are painted over everything, so those of the racks would show through flying cubes.
        const bool staged = scene.layout.cubes[cube].out;
        if (!staged && !(scene.focus().showsRacks() && scene.hasArrived())) continue;
        if (labelCrowd(scene, cube, fillings[cube])) continue;
        std::vector<QRectF> taken;
        for (const CubeFilling& filling : fillings[cube])
            labelFilling(scene, cube, filling, taken);
    }
    if (scene.focus().showsRacks()) drawPodFlights(scene);
}

} // namespace toroscope
