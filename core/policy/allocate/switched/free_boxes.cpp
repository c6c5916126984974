#include "core/policy/allocate/switched/free_boxes.h"

#include <algorithm>

namespace toroscope {
namespace {

std::uint32_t packed(const PositionSets& sets) {
    return sets[0] | sets[1] << 8 | sets[2] << 16;
}

PositionSets unpacked(std::uint32_t bits) {
    return {rowOf(bits, 0), rowOf(bits, 1), rowOf(bits, 2)};
}

bool boxesOverlap(std::uint32_t one, std::uint32_t other) {
    const std::uint32_t both = one & other;
    return (both & 0xFF) != 0 && (both & 0xFF00) != 0 && (both & 0xFF0000) != 0;
}

} // namespace

FreeBoxes::FreeBoxes(const Contiguity& contiguity, const Planes& free) : m_contiguity(contiguity) {
    for (int depth = 1; depth <= kMaxSide; ++depth)
        for (const PositionSet zs : contiguity(2, depth))
            findInPlanes(free, zs, commonCells(free, zs));
    std::ranges::sort(m_boxes, {}, [](const Box& box) { return std::pair(-box.volume, box.bits); });
}

void FreeBoxes::findInPlanes(const Planes& free, PositionSet zs, Bitboard cells) {
    // No box is maximal in these planes if a neighbouring plane has all of their free cells.
    for (const int z : SetBits(m_contiguity.beside(2, zs)))
        if ((cells & ~free[z]) == 0) return;
    for (int height = 1; height <= kMaxSide; ++height) {
        bool anyFree = false;
        for (const PositionSet ys : m_contiguity(1, height)) {
            for (const PositionSet xs : m_contiguity.runsIn(0, commonColumns(cells, ys))) {
                anyFree = true;
                bool grows = false;
                for (const int y : SetBits(m_contiguity.beside(1, ys)))
                    grows |= (xs & ~rowOf(cells, y)) == 0;
                for (const int z : SetBits(m_contiguity.beside(2, zs)))
                    grows |= (productOf(xs, ys) & ~free[z]) == 0;
                if (!grows) m_boxes.push_back({packed({xs, ys, zs}), volumeOf({xs, ys, zs})});
            }
        }
        if (!anyFree) return;
    }
}

// Any free box inside `box` that misses `taken` misses it along some axis, so lies in one of these.
template <typename Visit>
void FreeBoxes::forEachPiece(std::uint32_t box, std::uint32_t taken, Visit&& visit) const {
    for (int axis = 0; axis < kAxes; ++axis) {
        const std::uint32_t otherSides = box & ~(0xFFU << 8 * axis);
        for (const PositionSet run : m_contiguity.runsIn(axis, rowOf(box & ~taken, axis))) {
            const std::uint32_t piece = otherSides | run << 8 * axis;
            visit(Box{piece, volumeOf(unpacked(piece))});
        }
    }
}

PositionSets FreeBoxes::largestAfter(const PositionSets& taken) const {
    Box largest{0, 0};
    const auto consider = [&](const Box& box) {
        if (box.volume > largest.volume) largest = box;
    };
    for (const Box& box : m_boxes) {
        if (box.volume <= largest.volume) break;
        if (boxesOverlap(box.bits, packed(taken))) {
            forEachPiece(box.bits, packed(taken), consider);
        } else {
            consider(box);
        }
    }
    return unpacked(largest.bits);
}

void FreeBoxes::volumesAfter(const PositionSets& taken, std::vector<int>& volumes) {
    volumes.clear();
    m_pieces.clear();
    m_left.clear();
    for (const Box& box : m_boxes) {
        if (boxesOverlap(box.bits, packed(taken))) {
            forEachPiece(box.bits, packed(taken),
                         [&](const Box& piece) { m_pieces.push_back(piece); });
        } else {
            m_left.push_back(box.bits);
            volumes.push_back(box.volume);
        }
    }
    std::ranges::sort(m_pieces, std::greater{}, &Box::volume);
    for (const Box& piece : m_pieces) {
        if (std::ranges::any_of(m_left,
                                [&](std::uint32_t box) { return (piece.bits & ~box) == 0; }))
            continue;
        m_left.push_back(piece.bits);
        volumes.insert(std::ranges::upper_bound(volumes, piece.volume, std::greater{}),
                       piece.volume);
    }
}

} // namespace toroscope
