#pragma once

#include "core/machine/parts.h"
#include "core/machine/positions.h"

#include <string>

// The inside of one cube of an optical pod, and the names of its parts.

namespace toroscope::pod {

inline constexpr int kCubeSide = 4;
inline constexpr int kChipsInCube = 64; ///< so a cube's chips are one word of a PartSet
inline constexpr int kChipsInHost = 4;
inline constexpr int kHostsInCube = 16;
inline constexpr int kLinksOnFace = 16;
inline constexpr int kSwitches = kAxes * kLinksOnFace;
inline constexpr int kMostCubes = 1024;

/// Coordinates along x, y and z.
using Point = std::array<int, kAxes>;

constexpr int cubeOf(PartId chip) {
    return chip / kChipsInCube;
}

/// Where a chip is in its cube. From the lowest, the bits of its number are x, y, z, z, x and y.
/// So a host is 4 consecutive chips, and every slice below a cube is an aligned run of numbers.
constexpr Point pointOf(PartId chip) {
    return {(chip & 1) | (chip >> 3 & 2), (chip >> 1 & 1) | (chip >> 4 & 2), chip >> 2 & 3};
}

constexpr PartId chipAt(int cube, const Point& point) {
    const auto [x, y, z] = point;
    return cube * kChipsInCube + ((x & 1) | (y & 1) << 1 | z << 2 | (x & 2) << 3 | (y & 2) << 4);
}

/// Switches are numbered from 0 to 47. One serves the same spot on every cube's two faces across
/// this axis.
constexpr int axisOfSwitch(int ocs) {
    return ocs / kLinksOnFace;
}

/// That spot: the other two coordinates, in the order x, y, z.
constexpr std::array<int, 2> spotOfSwitch(int ocs) {
    return {ocs % kCubeSide, ocs / kCubeSide % kCubeSide};
}

/// The fibre from a chip on one face of a cube to a port of a switch.
struct OpticalLink {
    int cube = 0;
    int ocs = 0;
    bool plus = true; ///< on the face where the axis ends, and not where it begins

    constexpr PartId chip() const {
        const int axis = axisOfSwitch(ocs);
        Point point{};
        point[axis] = plus ? kCubeSide - 1 : 0;
        point[axis == 0 ? 1 : 0] = spotOfSwitch(ocs)[0];
        point[axis == 2 ? 1 : 2] = spotOfSwitch(ocs)[1];
        return chipAt(cube, point);
    }
    bool operator==(const OpticalLink&) const = default;
};

std::string cubeName(int cube);                ///< "c5"
std::string chipName(PartId chip);             ///< "c5/1,2,3"
std::string hostName(int host);                ///< "c5/h3", for the pod's host 83
std::string switchName(int ocs);               ///< "ocs:x:1,2"
std::string faceName(const OpticalLink& link); ///< "c5/+x"
std::string linkName(const OpticalLink& link); ///< "c5/+x:1,2"
/// "cubes c0-3 c8", in the order given.
std::string cubesText(const std::vector<int>& cubes);

} // namespace toroscope::pod
