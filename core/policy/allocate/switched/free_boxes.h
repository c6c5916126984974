#pragma once

#include "core/policy/allocate/switched/boxes.h"

namespace toroscope {

/// The maximal free boxes of a machine, and what a placement would leave of them.
class FreeBoxes {
public:
    FreeBoxes(const Contiguity& contiguity, const Planes& free);

    /// All empty when nothing would be left.
    PositionSets largestAfter(const PositionSets& taken) const;
    /// The volumes of the maximal free boxes that would be left, largest first.
    void volumesAfter(const PositionSets& taken, std::vector<int>& volumes);

private:
    /// Three position sets in one word, so that containment is a single test.
    struct Box {
        std::uint32_t bits;
        int volume;
    };

    void findInPlanes(const Planes& free, PositionSet zs, Bitboard cells);
    template <typename Visit>
    void forEachPiece(std::uint32_t box, std::uint32_t taken, Visit&& visit) const;

    const Contiguity& m_contiguity;
    std::vector<Box> m_boxes; ///< largest first
    std::vector<Box> m_pieces;
    std::vector<std::uint32_t> m_left;
};

} // namespace toroscope
