#include "core/policy/allocate/switched/room_rule.h"

#include <algorithm>
#include <bit>

namespace toroscope::keep_room {
namespace {

// Chosen on the SDSC log alone.
constexpr int kFreeFaceCost = 2;
constexpr int kSoonFreeFaceCost = 4;
constexpr int kUntidyUnitCost = 1;
constexpr int kSpoiltRegionCost = 20;

/// On each axis, the octants of the lower half and of the upper.
constexpr std::array<std::array<unsigned, 2>, kAxes> kOctantsOfHalves{
    {{0x55, 0xAA}, {0x33, 0xCC}, {0x0F, 0xF0}}};

/// For each set of octants, how many of the 6 halves, 12 quarters and 8 eighths avoid them all.
constexpr auto kClearRegions = [] {
    std::array<std::uint8_t, 256> clear{};
    const auto spans = [](int axis) {
        return std::array{kOctantsOfHalves[axis][0], kOctantsOfHalves[axis][1], 0xFFU};
    };
    for (unsigned busy = 0; busy < clear.size(); ++busy)
        for (const unsigned x : spans(0))
            for (const unsigned y : spans(1))
                for (const unsigned z : spans(2))
                    if ((x & y & z) != 0xFF && (x & y & z & busy) == 0) ++clear[busy];
    return clear;
}();

PositionSet firstPositions(int count) {
    return static_cast<PositionSet>((1U << count) - 1);
}

PositionSet positionsBeside(unsigned set) {
    return static_cast<PositionSet>((set << 1 | set >> 1) & ~set);
}

/// Calls `shift(distance)` with distances that double a length of 1 up to `side`.
template <typename Shift>
void growTo(int side, const Shift& shift) {
    for (int length = 1; length < side; length *= 2)
        shift(std::min(length, side - length));
}

} // namespace

Planes cornersOf(const Planes& free, const Sides& sides) {
    Planes corners = free;
    growTo(sides[2], [&](int distance) {
        for (int z = 0; z < kMaxSide; ++z)
            corners[z] = z + distance < kMaxSide ? corners[z] & corners[z + distance] : 0;
    });
    const auto shiftPlanes = [&](int bits) {
        for (Bitboard& plane : corners)
            plane &= plane >> bits;
    };
    growTo(sides[1], [&](int distance) { shiftPlanes(kMaxSide * distance); });
    growTo(sides[0], shiftPlanes);
    // The shifts along x carried the start of each row into the end of the one before.
    const Bitboard withinRows = productOf(firstPositions(kMaxSide + 1 - sides[0]), 0xFF);
    for (Bitboard& plane : corners)
        plane &= withinRows;
    return corners;
}

RoomRule::RoomRule(const Dims& dims) {
    blockOf({firstPositions(dims[0]), firstPositions(dims[1]), firstPositions(dims[2])})
        .addTo(m_allUnits);
    for (int axis = 0; axis < kAxes; ++axis) {
        const int length = dims[axis];
        const int middle = length / 2;
        m_lowerHalves[axis] = firstPositions(middle);
        for (int side = 1; side <= length; ++side) {
            for (int start = 0; start + side <= length; ++start) {
                const int end = start + side;
                if (start == 0 || start == middle || end == middle || end == length ||
                    (length % side == 0 && start % side == 0))
                    m_tidyStarts[axis][side] |= 1U << start;
            }
        }
    }
}

Block RoomRule::blockOf(const PositionSets& sets) const {
    unsigned octants = 0xFF;
    for (int axis = 0; axis < kAxes; ++axis) {
        const auto [lower, upper] = kOctantsOfHalves[axis];
        octants &= ((sets[axis] & m_lowerHalves[axis]) != 0 ? lower : 0) |
                   ((sets[axis] & ~m_lowerHalves[axis]) != 0 ? upper : 0);
    }
    return {productOf(sets[0], sets[1]), sets[2], static_cast<std::uint8_t>(octants),
            volumeOf(sets)};
}

RoomRule::Surroundings RoomRule::surroundings(const Planes& free, std::span<const Hold> holds,
                                              Time start, Time length) const {
    Surroundings around{free, m_allUnits};
    const Time sixth = length / 6;
    for (const Hold& hold : holds) {
        const Time left = hold.end - start;
        if (left < sixth) break;
        around.busyOctants[0] |= hold.block.octants;
        if (left < 3 * sixth) continue;
        around.busyOctants[1] |= hold.block.octants;
        hold.block.removeFrom(around.soonFree);
        if (left >= 5 * sixth) around.busyOctants[2] |= hold.block.octants;
    }
    return around;
}

Planes RoomRule::tidyCorners(Planes corners, const Sides& sides) const {
    const Bitboard cells = productOf(m_tidyStarts[0][sides[0]], m_tidyStarts[1][sides[1]]);
    for (int z = 0; z < kMaxSide; ++z)
        corners[z] &= (m_tidyStarts[2][sides[2]] >> z & 1U) != 0 ? cells : 0;
    return corners;
}

int RoomRule::cost(const Surroundings& around, const PositionSets& box) const {
    const Block block = blockOf(box);
    int cost = 0;
    const auto addFaces = [&](Bitboard cells, PositionSet planes) {
        for (const int z : SetBits(planes))
            cost += kFreeFaceCost * std::popcount(cells & around.free[z]) +
                    kSoonFreeFaceCost * std::popcount(cells & around.soonFree[z]);
    };
    addFaces(productOf(positionsBeside(box[0]), box[1]) |
                 productOf(box[0], positionsBeside(box[1])),
             box[2]);
    addFaces(block.cells, positionsBeside(box[2]));
    for (int axis = 0; axis < kAxes; ++axis)
        if ((m_tidyStarts[axis][std::popcount(box[axis])] >> std::countr_zero(box[axis]) & 1U) == 0)
            cost += kUntidyUnitCost * block.units;
    for (const std::uint8_t busy : around.busyOctants)
        cost += kSpoiltRegionCost * (kClearRegions[busy] - kClearRegions[busy | block.octants]);
    return cost;
}

} // namespace toroscope::keep_room
