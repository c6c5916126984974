#include "ui/views/pod/chip_blocks.h"

#include "ui/model/palette.h"
#include "ui/views/machine/solids.h"
#include "ui/views/scene/sketch.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace toroscope {
namespace {

constexpr double kMiddleOfCube = pod::kCubeSide / 2.0;

ChipBits runOfChips(int first, int count) {
    return count == pod::kChipsInCube ? kEveryChip : ((ChipBits{1} << count) - 1) << first;
}

/// Parallel lines across a face, at equal steps along `v`.
void ruleFace(Sketch& sketch, const Vec3& middle, const Vec3& u, const Vec3& v, int steps,
              const Pen& pen) {
    for (int step = 1; step < steps; ++step) {
        const Vec3 at = middle + v * (2.0 * step / steps - 1);
        sketch.line(at - u, at + u, pen);
    }
}

void hatchFace(Sketch& sketch, const Vec3& middle, const Vec3& u, const Vec3& v, const Pen& pen) {
    sketch.line(middle - u - v, middle + u + v, pen);
    sketch.line(middle - u, middle + v, pen);
    sketch.line(middle - v, middle + u, pen);
}

} // namespace

std::vector<ChipBlock> blocksOfChips(ChipBits chips, bool byPlane) {
    std::vector<ChipBlock> blocks;
    while (chips != 0) {
        const int first = std::countr_zero(chips);
        int count = pod::kChipsInCube;
        while (first % count != 0 || (~chips & runOfChips(first, count)) != 0)
            count /= 2;
        chips &= ~runOfChips(first, count);
        const auto [x, y, z] = pod::pointOf(first);
        const auto [lastX, lastY, lastZ] = pod::pointOf(count - 1);
        const int height = byPlane ? 1 : lastZ + 1;
        for (int plane = 0; plane <= lastZ; plane += height)
            blocks.push_back({{x, y, z + plane}, {lastX + 1, lastY + 1, height}});
    }
    return blocks;
}

Vec3 CubeBody::centreOf(const ChipBlock& block) const {
    Vec3 at;
    for (int axis = 0; axis < kAxes; ++axis)
        at[axis] = block.low[axis] + block.sides[axis] / 2.0 - kMiddleOfCube;
    at[2] *= std::lerp(1, kSpreadPitch, spread);
    const auto [row, column] = std::div(block.low[2], 2);
    return centre + (at + Vec3(column - 0.5, row - 0.5, 0) * (kFlatPitch * flatness)) * chip;
}

Vec3 CubeBody::halfOf(const ChipBlock& block) const {
    return Vec3(block.sides[0], block.sides[1], block.sides[2] * (1 - 0.6 * spread)) * (chip / 2);
}

Vec3 CubeBody::halfExtent() const {
    const double wide = kMiddleOfCube + kFlatPitch / 2 * flatness;
    return Vec3(wide, wide, std::lerp(kMiddleOfCube, 1.5 * kSpreadPitch + 0.2, spread)) * chip;
}

Vec3 CubeBody::portOf(const pod::OpticalLink& link) const {
    const ChipBlock block{pod::pointOf(link.chip())};
    const int axis = pod::axisOfSwitch(link.ocs);
    return centreOf(block) + Vec3::along(axis, halfOf(block)[axis] * (link.plus ? 1 : -1));
}

void drawChipBlock(Sketch& sketch, const CubeBody& body, const ChipBlock& block,
                   const SolidLook& look) {
    const Camera& camera = sketch.camera();
    const double pixels = body.chip * camera.scale;
    const double weight = std::clamp(pixels / 22, 0.62, 1.3);
    const Vec3 centre = body.centreOf(block);
    const Vec3 half = body.halfOf(block) - Vec3(1, 1, 1 - body.spread) * (look.gap * body.chip);
    for (int axis = 0; axis < kAxes; ++axis) {
        if (std::abs(camera.toward[axis]) < 1e-3) continue;
        const double facing = camera.facing(axis);
        const int first = (axis + 1) % kAxes;
        const int second = (axis + 2) % kAxes;
        const Vec3 middle = centre + Vec3::along(axis, facing * half[axis]);
        const Vec3 u = Vec3::along(first, half[first]);
        const Vec3 v = Vec3::along(second, half[second]);
        QColor fill =
            faceColour(look.colour, camera.right[axis] * facing, camera.up[axis] * facing);
        fill.setAlpha(look.colour.alpha());
        if (fill.alpha() > 0) sketch.quad(middle, u, v, fill);
        if (look.ruled && pixels > 4.5) {
            const Pen rule{seeThrough(look.outline.colour, pixels > 14 ? 0.3 : 0.17), weight};
            ruleFace(sketch, middle, u, v, block.sides[second], rule);
            ruleFace(sketch, middle, v, u, block.sides[first], rule);
        }
        if (look.hatch.isValid()) hatchFace(sketch, middle, u, v, {look.hatch, weight * 2});
    }
    if (pixels < 2 || !look.outline.colour.isValid()) return;
    const Pen pen{look.outline.colour, look.outline.width * weight, 0.5};
    const auto rim = silhouetteOf(camera, centre, half);
    const Vec3 nearest = centre + Vec3(camera.facing(0) * half[0], camera.facing(1) * half[1],
                                       camera.facing(2) * half[2]);
    // The inner edges are fainter, since a name is written across them.
    const Pen inner{seeThrough(pen.colour, 0.4), weight, pen.lift};
    for (std::size_t index = 0; index < rim.size(); ++index) {
        sketch.line(rim[index], rim[(index + 1) % rim.size()], pen);
        if (index % 2 == 0) sketch.line(nearest, rim[index], inner);
    }
}

} // namespace toroscope
