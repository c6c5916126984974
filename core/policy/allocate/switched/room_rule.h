#pragma once

#include "core/base/time.h"
#include "core/machine/switched/bitboard.h"

#include <array>
#include <cstdint>

namespace toroscope::keep_room {

/// The units of a partition, in the form that is quickest to take and to give back.
struct Block {
    Bitboard cells = 0;
    PositionSet planes = 0;
    std::uint8_t octants = 0; ///< the eighths of the machine that it touches
    int units = 0;

    void addTo(Planes& set) const {
        for (const int z : SetBits(planes))
            set[z] |= cells;
    }
    void removeFrom(Planes& set) const {
        for (const int z : SetBits(planes))
            set[z] &= ~cells;
    }
};

struct Hold {
    Time end{}; ///< counted from the moment of the decision
    Block block;
};

/// The lowest corners of the boxes of consecutive positions with these sides that lie in `free`.
Planes cornersOf(const Planes& free, const Sides& sides);

/// Calls `visit(sets)` for the box at each corner, by z, then y, then x.
template <typename Visit>
void forEachBoxAt(const Planes& corners, const Sides& sides, Visit&& visit) {
    const auto from = [&](int axis, int start) {
        return static_cast<PositionSet>(((1U << sides[axis]) - 1) << start);
    };
    for (int z = 0; z < kMaxSide; ++z)
        for (const int cell : SetBits(corners[z]))
            visit(PositionSets{from(0, cell % kMaxSide), from(1, cell / kMaxSide), from(2, z)});
}

/// A rule of thumb for how much room a box spoils. It is low for one that sits snugly among jobs
/// that will outlast it, in a half, quarter and eighth of the machine that they tie up anyway.
class RoomRule {
public:
    /// The machine as it looks to a job of a given length.
    struct Surroundings {
        Planes free{};
        Planes soonFree{}; ///< free, or due to be before the job is half done
        /// Those still in use after one sixth, one half and five sixths of the job.
        std::array<std::uint8_t, 3> busyOctants{};
    };

    explicit RoomRule(const Dims& dims);

    const Planes& allUnits() const { return m_allUnits; }
    Block blockOf(const PositionSets& sets) const;
    /// `holds` are latest first.
    Surroundings surroundings(const Planes& free, std::span<const Hold> holds, Time start,
                              Time length) const;
    /// Those of the corners whose box is tidy on every axis: see `m_tidyStarts`.
    Planes tidyCorners(Planes corners, const Sides& sides) const;
    int cost(const Surroundings& around, const PositionSets& box) const;

private:
    Planes m_allUnits{};
    PositionSets m_lowerHalves{};
    /// By axis and side: where a box meets a wall or the middle, or is one of a row that fills it.
    std::array<std::array<PositionSet, kMaxSide + 1>, kAxes> m_tidyStarts{};
};

} // namespace toroscope::keep_room
