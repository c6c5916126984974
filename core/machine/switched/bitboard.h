#pragma once

#include "core/machine/machine.h"
#include "core/machine/switched/lines.h"

#include <span>

namespace toroscope {

/// An 8×8 grid of bits; cell (a, b) is bit a + 8·b.
using Bitboard = std::uint64_t;
/// The units of a switched machine: a Bitboard over x and y for each z.
using Planes = std::array<Bitboard, kMaxSide>;

constexpr PositionSet rowOf(Bitboard board, int row) {
    return static_cast<PositionSet>(board >> (kMaxSide * row));
}

/// The cells in any of `columns` and any of `rows`.
constexpr Bitboard productOf(PositionSet columns, PositionSet rows) {
    Bitboard spread = rows;
    spread = (spread | spread << 28) & 0x0000000F0000000F;
    spread = (spread | spread << 14) & 0x0003000300030003;
    spread = (spread | spread << 7) & 0x0101010101010101;
    return spread * columns;
}

/// The lines along `axis` through a partition, by LineId::index.
constexpr Bitboard linesThrough(const PositionSets& sets, int axis) {
    const auto [first, second] = otherAxes(axis);
    return productOf(sets[first], sets[second]);
}

/// The cells set in every one of the planes `zs`.
inline Bitboard commonCells(const Planes& planes, PositionSet zs) {
    Bitboard common = ~Bitboard{0};
    for (const int z : SetBits(zs))
        common &= planes[z];
    return common;
}

/// The columns set in every one of `rows`.
constexpr PositionSet commonColumns(Bitboard board, PositionSet rows) {
    board |= ~productOf(0xFF, rows);
    board &= board >> 32;
    board &= board >> 16;
    return static_cast<PositionSet>(board & board >> 8);
}

/// The subsets of `positions` that have `size` members, in ascending order.
std::span<const PositionSet> subsetsOf(PositionSet positions, int size);

Planes planesOf(const Machine& machine, const PartSet& parts);

/// Turns a board of lines for each position along `axis` into the units at those places.
Planes planesFromLines(const Planes& linesAtPosition, int axis);

/// The ways to turn a shape within a machine, longest side along x first, then along y.
class Orientations {
public:
    Orientations(const Dims& shape, const Dims& machineDims);

    const Sides* begin() const { return m_sides.data(); }
    const Sides* end() const { return m_sides.data() + m_count; }

private:
    std::array<Sides, 6> m_sides{};
    int m_count = 0;
};

} // namespace toroscope
