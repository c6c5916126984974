#include "ui/views/machine/weave_shape.h"

#include "ui/views/machine/viewing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;

struct Bent {
    double along;
    double outward;
};

/// Where a point `height` above a strip lands as the strip curls into a circle of that radius,
/// round the origin. `turns` is its place along the strip, as a share of the circle.
Bent curled(double turns, double height, double flatLength, double radius, double bend) {
    const double length = std::lerp(flatLength, kFullTurn * radius, bend);
    if (bend < 1e-4) return {turns * length, height};
    const double now = length / (kFullTurn * bend);
    const double angle = turns * kFullTurn * bend;
    return {(now + height) * std::sin(angle),
            (now + height) * std::cos(angle) - now + bend * radius};
}

} // namespace

WeaveShape::WeaveShape(const Weave& weave, double roll) : m_weave(weave), m_home(usualCamera()) {
    std::ranges::stable_sort(m_axes, {}, [&](int axis) { return -weave.side(axis); });
    const int dimensions = weave.dimensions();
    const double parting = dimensions == 3 ? 0.3 : 0;
    const double tubing = dimensions == 1 ? 0 : (1 + parting) / 2;
    if (dimensions == 3) m_parted = eased(roll, 0, parting);
    if (weave.wraps(tubeAxis())) {
        m_tubeBend = eased(roll, parting, tubing);
        m_tubeRadius = std::max(weave.side(tubeAxis()) / kFullTurn, 0.6);
    }
    if (weave.wraps(ringAxis())) m_ringBend = eased(roll, tubing, 1);
    const double height = weave.wraps(tubeAxis()) ? m_tubeRadius : 0;
    m_ringRadius = std::max({weave.side(ringAxis()) * 1.25 / kFullTurn, 2.35 * height, 0.7});
}

Vec3 WeaveShape::at(const Vec3& cell, double depth) const {
    Vec3 block;
    for (int axis = 0; axis < 3; ++axis)
        block[axis] = cell[axis] - (m_weave.side(axis) - 1) / 2.0;
    const auto turnsOf = [&](int axis) { return block[axis] / m_weave.side(axis); };
    // Turned a little as they close, so that no node stands just behind another.
    const double twist = m_weave.side(tubeAxis()) % 2 == 0 ? 0.5 / m_weave.side(tubeAxis()) : 0;
    const Bent tube = curled(turnsOf(tubeAxis()) + m_tubeBend * (twist + 0.06),
                             -depth * m_tubeRadius * m_tubeBend, m_weave.side(tubeAxis()),
                             m_tubeRadius, m_tubeBend);
    const Bent ring = curled(turnsOf(ringAxis()) + m_ringBend * 0.03, tube.outward,
                             m_weave.side(ringAxis()), m_ringRadius, m_ringBend);
    const double tilt = m_ringBend * (m_weave.dimensions() == 1 ? 1.0 : 0.8);
    const Vec3 up = m_home.up * std::cos(tilt) + m_home.toward * std::sin(tilt);
    const Vec3 out = m_home.toward * std::cos(tilt) - m_home.up * std::sin(tilt);
    const Vec3 onSheet = m_home.right * ring.along + up * tube.along + out * ring.outward;
    return between(block, middleOfSheet(cell[sheetAxis()]) + onSheet, m_parted);
}

double WeaveShape::closure(int axis) const {
    return axis == ringAxis() ? m_ringBend : axis == tubeAxis() ? m_tubeBend : m_parted;
}

Vec3 WeaveShape::middleOfSheet(double sheet) const {
    const int count = m_weave.side(sheetAxis());
    if (count == 1) return {};
    const double width = std::lerp(1.0 * m_weave.side(ringAxis()),
                                   2 * (m_ringRadius + m_tubeRadius) + 0.4, m_ringBend);
    const double radius = width * (count == 2 ? 0.55 : 0.56 / std::sin(kFullTurn / 2 / count));
    const double angle = kFullTurn * sheet / count;
    return (m_home.right * std::sin(angle) + m_home.up * (0.88 * std::cos(angle))) * radius;
}

} // namespace toroscope
