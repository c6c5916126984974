#include "ui/views/scene/lattice.h"

#include "ui/views/picture/line_plan.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr int kMostBoxes = 2048;

Lattice::Cell latticeSidesOf(const Machine& machine) {
    constexpr int kLongestRow = 32;
    Dims dims = machine.dims();
    if (dims.size() <= 3 && machine.unitCount() <= kMostBoxes &&
        std::ranges::max(dims) <= kLongestRow) {
        dims.resize(3, 1);
        return {dims[0], dims[1], dims[2]};
    }
    // A power of two across, as most jobs are, so that they make whole rows.
    const auto root = static_cast<unsigned>(std::ceil(std::sqrt(machine.unitCount())));
    const auto across = static_cast<int>(std::bit_ceil(root));
    return {across, (machine.unitCount() + across - 1) / across, 1};
}

} // namespace

Lattice::Lattice(const Machine& machine, const SceneOptions& options, double ringBlend)
    : m_sides(latticeSidesOf(machine)), m_ringBlend(ringBlend), m_slice(options.slice) {
    // Windows are wide, so a block opens along x, until no layer hides the next in the usual view.
    const double explode = isTiled() ? 0 : std::clamp(options.explode, 0.0, 1.0);
    const bool block = m_sides[1] > 1 && m_sides[2] > 1;
    const double across = 1 + explode * (block ? 0 : 0.8);
    m_pitch = {block ? 1 + explode * 0.7 * m_sides[1] : across, across, across};
    if (m_sides[0] == 1) m_pitch = Vec3(1, 1, 1) * (1 + explode * 0.8);

    for (int axis = 0; axis < 3; ++axis) {
        m_outermost[axis] = (m_sides[axis] - 1) * m_pitch[axis] / 2;
        m_start[axis] = -m_outermost[axis];
        for (int position = 0; position < m_sides[axis]; ++position) {
            const double slot = machine.lines()
                                    ? slotOf(machine.lines()->line(axis), position, ringBlend)
                                    : position;
            m_coordinates[axis].push_back(start(axis) + slot * m_pitch[axis]);
        }
    }
    if (m_slice) {
        m_slice->axis = std::clamp(m_slice->axis, 0, 2);
        m_slice->first = std::clamp(m_slice->first, 0, m_sides[m_slice->axis] - 1);
        m_slice->last = std::max(m_slice->last, m_slice->first);
        if (!isTiled()) centreOnSlice();
    }
}

// The camera frames the extent, so a slice then fills the view.
void Lattice::centreOnSlice() {
    const int axis = m_slice->axis;
    std::vector<double>& coordinates = m_coordinates[axis];
    const int last = std::min(m_slice->last, m_sides[axis] - 1);
    const auto [low, high] =
        std::minmax_element(coordinates.begin() + m_slice->first, coordinates.begin() + last + 1);
    const double middle = (*low + *high) / 2;
    m_outermost[axis] = *high - middle;
    m_start[axis] -= middle;
    for (double& coordinate : coordinates)
        coordinate -= middle;
}

Vec3 Lattice::halfExtent() const {
    constexpr double kMargin = kUnitHalf + 0.1;
    return m_outermost + Vec3(kMargin, kMargin, kMargin);
}

bool Lattice::isTiled() const {
    return m_sides[0] * m_sides[1] * m_sides[2] > kMostBoxes;
}

bool Lattice::isSheetFacing(const Vec3& toward) const {
    bool squareOn = false;
    for (int axis = 0; axis < 3; ++axis) {
        const bool sliced = m_slice && m_slice->axis == axis && m_slice->first == m_slice->last;
        const bool thin = m_sides[axis] == 1 || sliced;
        if (thin != (std::abs(toward[axis]) > 0.999)) return false;
        squareOn |= thin;
    }
    return squareOn;
}

Lattice::Cell Lattice::cellOf(PartId unit) const {
    return {unit % m_sides[0], unit / m_sides[0] % m_sides[1], unit / (m_sides[0] * m_sides[1])};
}

Vec3 Lattice::centreOf(PartId unit) const {
    const Cell cell = cellOf(unit);
    return {coordinate(0, cell[0]), coordinate(1, cell[1]), coordinate(2, cell[2])};
}

bool Lattice::inSlice(int axis, int position) const {
    return !m_slice || axis != m_slice->axis ||
           (position >= m_slice->first && position <= m_slice->last);
}

bool Lattice::inSlice(PartId unit) const {
    return !m_slice || inSlice(m_slice->axis, cellOf(unit)[m_slice->axis]);
}

} // namespace toroscope
