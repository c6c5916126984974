#include "ui/views/machine/lattice.h"

#include "ui/views/picture/line_plan.h"

#include <algorithm>
#include <cmath>
#include <ranges>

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
    if (!isTiled()) findNeighbours();
}

void Lattice::findNeighbours() {
    for (int axis = 0; axis < 3; ++axis) {
        m_neighbours[axis].assign(m_sides[axis], {-1, -1});
        for (int low = 0; low < m_sides[axis]; ++low) {
            for (int high = 0; high < m_sides[axis]; ++high) {
                if (std::abs(coordinate(axis, high) - coordinate(axis, low) - 1) > 1e-3) continue;
                m_neighbours[axis][low][1] = high;
                m_neighbours[axis][high][0] = low;
            }
        }
    }
}

void Lattice::spreadLayers(double share, double aspect) {
    if (share <= 0 || isTiled()) return;
    m_spread = share;
    int count = 0;
    for (int z = 0; z < m_sides[2]; ++z)
        count += inSlice(2, z) ? 1 : 0;
    // Between rows there is room for a layer's name.
    const Vec3 cell = halfBlock() * 2 + Vec3(0.7, 1.5, 0);
    const auto rowsFor = [=](int columns) { return (count + columns - 1) / columns; };
    const int columns = std::ranges::min(std::views::iota(1, count + 1), {}, [&](int across) {
        return std::max(across * cell[0] / aspect, rowsFor(across) * cell[1] * 0.9);
    });
    m_halfFloor = {columns * cell[0] / 2 - 0.9, rowsFor(columns) * cell[1] / 2 - 0.5, 0.25};
    m_layerPlaces.resize(m_sides[2]);
    for (int z = 0, place = 0; z < m_sides[2]; ++z) {
        const auto [row, column] = std::div(place, columns);
        m_layerPlaces[z] = {(column - (columns - 1) / 2.0) * cell[0],
                            ((rowsFor(columns) - 1) / 2.0 - row) * cell[1] - 0.4, 0};
        place += inSlice(2, z) ? 1 : 0;
    }
}

void Lattice::shrinkTo(const Vec3& origin, double scale) {
    m_origin = origin;
    m_scale = scale;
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
    return between(halfBlock(), m_halfFloor, m_spread);
}

bool Lattice::isTiled() const {
    return cellCount() > kMostBoxes;
}

Lattice::Cell Lattice::cellOf(PartId unit) const {
    return {unit % m_sides[0], unit / m_sides[0] % m_sides[1], unit / (m_sides[0] * m_sides[1])};
}

Vec3 Lattice::centreOf(PartId unit) const {
    const Cell cell = cellOf(unit);
    const Vec3 inLayer(coordinate(0, cell[0]), coordinate(1, cell[1]), 0);
    return m_origin + (middleOfLayer(cell[2]) + inLayer) * m_scale;
}

Vec3 Lattice::middleOfLayer(int z) const {
    const Vec3 stacked = Vec3::along(2, coordinate(2, z));
    return m_spread > 0 ? between(stacked, m_layerPlaces[z], m_spread) : stacked;
}

PartId Lattice::touching(PartId unit, int axis, bool plus) const {
    if (axis == 2 && m_spread > 0) return -1;
    Cell cell = cellOf(unit);
    cell[axis] = m_neighbours[axis][cell[axis]][plus ? 1 : 0];
    return cell[axis] < 0 ? -1 : unitAt(cell);
}

bool Lattice::inSlice(int axis, int position) const {
    return !m_slice || axis != m_slice->axis ||
           (position >= m_slice->first && position <= m_slice->last);
}

bool Lattice::inSlice(PartId unit) const {
    return !m_slice || inSlice(m_slice->axis, cellOf(unit)[m_slice->axis]);
}

} // namespace toroscope
