#include "ui/views/grid/wire.h"

#include "ui/views/grid/grid_scene.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {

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
    if (wrapsRound(hop) || !(scene.layout.isRotating() || scene.layout.isBlockAxis(hop.axis))) {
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
    const auto& order = layout.projection().order;
    const auto slot = std::ranges::find(order, hop.axis) - order.begin();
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
