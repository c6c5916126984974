#include "core/allocate/bitboard.h"

#include <algorithm>

namespace toroscope {
namespace {

struct SubsetTable {
    static constexpr int kSizes = kMaxSide + 1;
    std::array<PositionSet, 6561> subsets{}; // 3^8: a position is in both sets, one, or neither
    std::array<std::uint16_t, 256 * kSizes + 1> starts{};

    constexpr SubsetTable() {
        int count = 0;
        for (unsigned set = 0; set < 256; ++set) {
            for (int size = 0; size < kSizes; ++size) {
                unsigned subset = 0;
                do {
                    if (std::popcount(subset) == size) subsets[count++] = subset;
                    subset = (subset - set) & set;
                } while (subset != 0);
                starts[set * kSizes + size + 1] = count;
            }
        }
    }
};

const SubsetTable kSubsets;

/// Swaps the off-diagonal blocks at every scale, so that byte b of word a becomes byte a of word b.
Planes transposeBytes(Planes words) {
    const auto swapBlocks = [&](int distance, Bitboard low) {
        for (int word = 0; word < kMaxSide; ++word) {
            if ((word & distance) != 0) continue;
            const Bitboard changed = (words[word] >> 8 * distance ^ words[word + distance]) & low;
            words[word] ^= changed << 8 * distance;
            words[word + distance] ^= changed;
        }
    };
    swapBlocks(4, 0x00000000FFFFFFFF);
    swapBlocks(2, 0x0000FFFF0000FFFF);
    swapBlocks(1, 0x00FF00FF00FF00FF);
    return words;
}

Bitboard transposeBits(Bitboard board) {
    const auto swapBlocks = [&](int shift, Bitboard low) {
        const Bitboard changed = (board ^ board >> shift) & low;
        board ^= changed ^ changed << shift;
    };
    swapBlocks(7, 0x00AA00AA00AA00AA);
    swapBlocks(14, 0x0000CCCC0000CCCC);
    swapBlocks(28, 0x00000000F0F0F0F0);
    return board;
}

} // namespace

std::span<const PositionSet> subsetsOf(PositionSet positions, int size) {
    const auto* start = &kSubsets.starts[positions * SubsetTable::kSizes + size];
    return {kSubsets.subsets.data() + start[0], kSubsets.subsets.data() + start[1]};
}

Planes planesOf(const Machine& machine, const PartSet& parts) {
    const Dims& dims = machine.dims();
    Planes planes{};
    if (dims[0] == kMaxSide && dims[1] == kMaxSide) {
        std::copy_n(parts.words().begin(), dims[2], planes.begin());
        return planes;
    }
    PartId unit = 0;
    for (int z = 0; z < dims[2]; ++z)
        for (int y = 0; y < dims[1]; ++y)
            for (int x = 0; x < dims[0]; ++x)
                planes[z] |= Bitboard{parts.contains(unit++)} << (x + kMaxSide * y);
    return planes;
}

Planes planesFromLines(const Planes& linesAtPosition, int axis) {
    if (axis == 2) return linesAtPosition;
    Planes planes = transposeBytes(linesAtPosition);
    if (axis == 0) std::ranges::transform(planes, planes.begin(), transposeBits);
    return planes;
}

Orientations::Orientations(const Dims& shape, const Dims& machineDims) {
    Sides sides{1, 1, 1};
    std::ranges::copy(shape, sides.begin());
    std::ranges::sort(sides, std::greater{});
    do {
        if (std::ranges::equal(sides, machineDims, std::less_equal{})) m_sides[m_count++] = sides;
    } while (std::ranges::prev_permutation(sides).found);
}

} // namespace toroscope
