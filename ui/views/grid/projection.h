#pragma once

#include "core/machine/grid/grid.h"

#include <QString>

namespace toroscope {

/// How the dimensions of a grid are brought down to a picture.
struct Projection {
    enum class Kind { Nested, Slice, Collapsed, Rotating };

    Kind kind = Kind::Nested;
    Dims sides; ///< of the machine that it is for
    /// The axes longer than 1. The first few make a block. The rest are hidden or, when nested,
    /// run across and down by turns.
    std::vector<int> order;
    bool flat = false; ///< blocks have two dimensions
    bool perspective = true;

    int axes() const { return static_cast<int>(order.size()); }
    int blockAxes() const;
    /// Where the axis is in `order`; `axes()` if it is not.
    int slotOf(int axis) const;
    bool isFlat() const { return blockAxes() < 3; }
    bool hidesAxes() const { return kind == Kind::Slice || kind == Kind::Collapsed; }
    bool runsAcross(int slot) const { return (slot - blockAxes()) % 2 == 0; }
    /// Puts the axis in that slot of `order`, and the one that was there in its place.
    void place(int axis, int slot);
    bool operator==(const Projection&) const = default;
};

inline constexpr std::array kProjectionKinds{Projection::Kind::Nested, Projection::Kind::Slice,
                                             Projection::Kind::Collapsed,
                                             Projection::Kind::Rotating};

QString projectionName(Projection::Kind kind);
/// Why it makes no sense for a machine of these sides, in words for the user.
std::optional<QString> whyNot(Projection::Kind kind, const Dims& sides);
Projection defaultProjection(const Dims& sides);
/// As much of `wanted` as applies to a machine of these sides.
Projection adapted(const Projection& wanted, const Dims& sides);

/// The controls that only a grid has.
struct GridOptions {
    Projection projection;
    bool linkLoad = false;
    std::array<int, 2> plane{0, 1}; ///< the two axes that the rotating projection turns in
    bool spinning = false;
    double leastLoadScale = 0; ///< so that two runs side by side are coloured alike

    bool operator==(const GridOptions&) const = default;
};

} // namespace toroscope
