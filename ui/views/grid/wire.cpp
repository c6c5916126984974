#include "ui/views/grid/wire.h"

#include "ui/views/grid/grid_scene.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {

namespace {

/// A loop is two bends of this many stretches, and one straight between them.
constexpr int kBendStretches = 8;

} // namespace

int Wire::stretches() const {
    if (isLoop()) return 2 * kBendStretches + 1;
    return bow == Vec3() ? 1 : 8;
}

Vec3 Wire::at(double share) const {
    if (!isLoop()) return from + (to - from) * share + bow * (4 * share * (1 - share));
    const double place = share * stretches();
    const double angle =
        std::min(std::min(place, stretches() - place) / kBendStretches, 1.0) * std::numbers::pi;
    return from + (to - from) * std::clamp(place - kBendStretches, 0.0, 1.0) +
           bow * ((1 - std::cos(angle)) / 2) +
           overhang * std::copysign(std::sin(angle), 0.5 - share);
}

QPolygonF Wire::course() const {
    QPolygonF points;
    for (int index = 0; index <= stretches(); ++index)
        points << pixelOf(at(1.0 * index / stretches()));
    return points;
}

bool wrapsRound(const Hop& hop) {
    return (hop.to < hop.from) != hop.backward;
}

Wire shadowOfHop(const GridScene& scene, const Hop& hop) {
    Wire wire{hop, scene.spotOf(hop.from), scene.spotOf(hop.to)};
    const GridLayout& layout = scene.layout;
    const bool inBlock = !layout.isRotating() && layout.isBlockAxis(hop.axis);
    if (wrapsRound(hop) && inBlock && layout.pitch() >= 15) {
        const int slot = layout.projection().slotOf(hop.axis);
        const int aside = slot > 0 ? 0 : layout.projection().isFlat() ? 1 : 2;
        wire.bow = layout.directions()[aside].edge * 0.36;
        wire.overhang = layout.directions()[slot].edge * (hop.backward ? -0.45 : 0.45);
    } else if (wrapsRound(hop) || !(inBlock || layout.isRotating())) {
        // To the same side whichever way it is taken.
        const Vec3 span = (wire.to - wire.from) * (hop.backward ? -1 : 1);
        const double share = std::min(0.17, 26 / (std::hypot(span[0], span[1]) + 1));
        wire.bow = Vec3(span[1], -span[0], 0) * share;
    }
    return wire;
}

std::optional<Wire> wireOf(const GridScene& scene, const Hop& hop) {
    const GridLayout& layout = scene.layout;
    const bool leaves = layout.isPresent(hop.from);
    if (!leaves && !layout.isPresent(hop.to)) return std::nullopt;
    if (!layout.projection().hidesAxes() || layout.isBlockAxis(hop.axis))
        return shadowOfHop(scene, hop);

    // Each hidden axis has a slant of its own, clear of those of the block.
    const int slot = layout.projection().slotOf(hop.axis);
    constexpr std::array kDegrees{62.0, 128.0, 8.0, 108.0, 145.0, 45.0};
    const double angle = kDegrees[slot - layout.projection().blockAxes()] * std::numbers::pi / 180;
    const double length = std::max(layout.pitch() * 0.7, 34.0) * (hop.backward == leaves ? -1 : 1);
    const Vec3 spot = scene.spotOf(hop.from);
    return Wire{.hop = hop,
                .from = spot,
                .to = spot + Vec3(std::cos(angle), -std::sin(angle), 0) * length,
                .stub = true};
}

} // namespace toroscope
