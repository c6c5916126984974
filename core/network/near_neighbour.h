#pragma once

#include "core/network/footprint.h"

#include <cmath>

namespace toroscope {

/// Calls `visit(rank, partner, twelfths)` with the share of its flit that each rank sends to each
/// neighbour, when the ranks fill a logical grid of width ⌈√ranks⌉ row by row.
template <typename Visit>
void forEachNeighbourPair(int ranks, Visit&& visit) {
    constexpr std::array<int, 5> kTwelfths{0, 12, 6, 4, 3};
    const int width = static_cast<int>(std::ceil(std::sqrt(ranks)));
    for (int rank = 0, column = 0; rank < ranks; ++rank) {
        std::array<int, 4> partners{};
        int count = 0;
        if (rank >= width) partners[count++] = rank - width;
        if (column > 0) partners[count++] = rank - 1;
        if (column + 1 < width && rank + 1 < ranks) partners[count++] = rank + 1;
        if (rank + width < ranks) partners[count++] = rank + width;
        for (int index = 0; index < count; ++index)
            visit(rank, partners[index], kTwelfths[count]);
        if (++column == width) column = 0;
    }
}

/// With every link working.
Footprint nearNeighbourFootprint(const Grid& grid, std::span<const PartId> ranks);

} // namespace toroscope
