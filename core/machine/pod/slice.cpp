#include "core/machine/pod/slice.h"

#include "core/base/phrases.h"
#include "core/machine/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace toroscope::pod {
namespace {

int chipsInBox(const Sides& sides) {
    return sides[0] * sides[1] * sides[2];
}

int cubesToHold(int chips) {
    return (chips + kChipsInCube - 1) / kChipsInCube;
}

Sides shortestFirst(Sides sides) {
    std::ranges::sort(sides);
    return sides;
}

std::optional<Sides> smallestTwist(int chips, int mostCubes) {
    for (int cubes = cubesToHold(chips); cubes <= mostCubes; ++cubes)
        for (const Sides& box : boxesOfCubes(cubes))
            if (canTwist(box)) return box;
    return std::nullopt;
}

} // namespace

bool canTwist(const Sides& sides) {
    const auto [shortest, middle, longest] = shortestFirst(sides);
    return longest == 2 * shortest && (middle == shortest || middle == longest);
}

std::vector<Sides> boxesOfCubes(int cubes) {
    std::vector<Sides> boxes;
    for (int i = 1; i * i * i <= cubes; ++i)
        for (int j = i; i * j * j <= cubes; ++j)
            if (cubes % (i * j) == 0)
                boxes.push_back({kCubeSide * i, kCubeSide * j, kCubeSide * (cubes / (i * j))});
    std::ranges::stable_sort(boxes, {}, [](const Sides& box) { return box[0] + box[1] + box[2]; });
    return boxes;
}

Sides meshOfChips(int chips) {
    const auto [x, y, z] = pointOf(chips - 1);
    return {x + 1, y + 1, z + 1};
}

Request sliceRequest(Sides sides, Topology topology) {
    sides = shortestFirst(sides);
    return {chipsInBox(sides), {sides.begin(), sides.end()}, topology};
}

RequestOrRefusal sliceFor(const Need& need, int cubes, bool twists) {
    Dims asked = need.shape;
    std::erase(asked, 1);
    if (asked.size() > kAxes)
        return fmt::format("shape {} has more than the 3 dimensions of a slice",
                           dimsText(need.shape));
    asked.resize(kAxes, 1);
    Sides sides = shortestFirst({asked[0], asked[1], asked[2]});

    // Only the switches can close a torus, and they join only whole cubes.
    if (need.topology.value_or(Topology::Mesh) == Topology::Mesh)
        for (int chips = 1; chips < kChipsInCube; chips *= 2)
            if (const Sides mesh = shortestFirst(meshOfChips(chips));
                chips >= need.units && std::ranges::equal(sides, mesh, std::less_equal{}))
                return sliceRequest(mesh, Topology::Mesh);

    const bool mustTwist = need.topology == Topology::Twisted;
    if (!need.shape.empty()) {
        double needed = 1;
        for (const int side : sides)
            needed *= std::ceil(static_cast<double>(side) / kCubeSide);
        if (needed > cubes)
            return fmt::format("shape {} takes {:.0f} cubes; the pod has {}", dimsText(need.shape),
                               needed, cubes);
        for (int& side : sides)
            side = (side + kCubeSide - 1) / kCubeSide * kCubeSide;
        if (mustTwist && !canTwist(sides))
            return fmt::format("a slice of {} cannot be twisted; its sides must be k and 2k, as in "
                               "4x4x8 or 4x8x8",
                               dimsText({sides.begin(), sides.end()}));
        if (chipsInBox(sides) < need.units)
            return fmt::format("needs {} chips, which is more than shape {} holds", need.units,
                               dimsText(need.shape));
    } else if (mustTwist) {
        const auto box = smallestTwist(need.units, cubes);
        if (!box)
            return fmt::format("no twisted slice of {} or more fits a pod of {}",
                               counted(need.units, "chip"), counted(cubes, "cube"));
        sides = *box;
    } else {
        sides = boxesOfCubes(cubesToHold(need.units)).front();
    }
    const bool twisted = mustTwist || (!need.topology && twists && canTwist(sides));
    return sliceRequest(sides, twisted ? Topology::Twisted : Topology::Torus);
}

std::string sliceText(const Sides& sides, Topology topology) {
    return fmt::format("{} {}{}", sidesText(sides), topologyName(topology),
                       topology == Topology::Twisted ? " torus" : "");
}

std::string chipsText(std::span<const PartId> chips) {
    const auto count = static_cast<int>(chips.size());
    if (count >= kChipsInCube) {
        std::vector<int> cubes;
        for (int rank = 0; rank < count; rank += kChipsInCube)
            cubes.push_back(cubeOf(chips[rank]));
        return cubesText(cubes);
    }
    if (count < kChipsInHost) return (count == 1 ? "chip " : "chips ") + firstFew(chips, chipName);
    const std::string first = hostName(chips.front() / kChipsInHost);
    if (count == kChipsInHost) return "host " + first;
    return fmt::format("hosts {}-{}", first, chips.back() / kChipsInHost % kHostsInCube);
}

Slice Slice::of(const Placement& placement) {
    const std::vector<PartId> chips = placement.ranks();
    Slice slice{.sides = {placement.box[0], placement.box[1], placement.box[2]},
                .topology = placement.topology,
                .firstChip = chips.front()};
    for (std::size_t rank = 0; rank < chips.size(); rank += kChipsInCube)
        slice.cubes.push_back(cubeOf(chips[rank]));
    return slice;
}

Sides Slice::sidesInCubes() const {
    return {sides[0] / kCubeSide, sides[1] / kCubeSide, sides[2] / kCubeSide};
}

Point Slice::positionOf(int index) const {
    const Sides box = sidesInCubes();
    return {index % box[0], index / box[0] % box[1], index / box[0] / box[1]};
}

int Slice::nextAlong(int axis, int index) const {
    const Sides box = sidesInCubes();
    const int shortest = std::ranges::min(box);
    Point at = positionOf(index);
    at[axis] = (at[axis] + 1) % box[axis];
    if (topology == Topology::Twisted && at[axis] == 0 && box[axis] == shortest)
        for (int other = 0; other < kAxes; ++other)
            if (box[other] > shortest) at[other] = (at[other] + shortest) % box[other];
    return at[0] + box[0] * (at[1] + box[1] * at[2]);
}

Point Slice::coordinatesOf(PartId chip) const {
    if (!isOfWholeCubes()) return pointOf(chip - firstChip);
    const Point position =
        positionOf(static_cast<int>(std::ranges::find(cubes, cubeOf(chip)) - cubes.begin()));
    Point point = pointOf(chip);
    for (int axis = 0; axis < kAxes; ++axis)
        point[axis] += kCubeSide * position[axis];
    return point;
}

} // namespace toroscope::pod
