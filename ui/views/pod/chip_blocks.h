#pragma once

#include "core/machine/pod/cube.h"
#include "ui/views/scene/vec3.h"

#include <cstdint>
#include <vector>

namespace toroscope {

class Sketch;
struct SolidLook;

/// A bit for each chip of one cube.
using ChipBits = std::uint64_t;
inline constexpr ChipBits kEveryChip = ~ChipBits{0};

/// A box of chips inside one cube.
struct ChipBlock {
    pod::Point low{};
    pod::Point sides{1, 1, 1};
};

/// The fewest aligned runs that make up the chips, each of which is a box. With `byPlane`, they are
/// cut between the planes of z.
std::vector<ChipBlock> blocksOfChips(ChipBits chips, bool byPlane);

/// Where a cube's chips are in the scene.
struct CubeBody {
    static constexpr double kSpreadPitch = 3.15; ///< between planes that are pulled apart, in chips
    static constexpr double kFlatPitch = 4.45;   ///< between planes that lie side by side

    Vec3 centre;
    double chip = 1;     ///< a chip's side
    double spread = 0;   ///< 0 to 1: the planes are pulled apart
    double flatness = 0; ///< 0 to 1: they lie side by side, two by two

    bool isOpen() const { return spread > 0 || flatness > 0; }
    Vec3 centreOf(const ChipBlock& block) const;
    Vec3 halfOf(const ChipBlock& block) const;
    Vec3 halfExtent() const;
    /// Where the link leaves the cube.
    Vec3 portOf(const pod::OpticalLink& link) const;
};

/// It heeds the look's colour, outline, gap, rules and hatch.
void drawChipBlock(Sketch& sketch, const CubeBody& body, const ChipBlock& block,
                   const SolidLook& look);

} // namespace toroscope
