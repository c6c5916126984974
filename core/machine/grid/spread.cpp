#include "core/machine/grid/spread.h"

#include <algorithm>

namespace toroscope {
namespace {

std::vector<int> countsAlong(const Grid& grid, std::span<const PartId> nodes, int axis) {
    std::vector<int> counts(grid.side(axis));
    for (const PartId node : nodes)
        ++counts[grid.coordinate(node, axis)];
    return counts;
}

int extentOf(const std::vector<int>& counts, bool ring) {
    int first = -1;
    int last = -1;
    int widestStep = 0;
    for (int position = 0; position < std::ssize(counts); ++position) {
        if (counts[position] == 0) continue;
        if (first < 0) first = last = position;
        widestStep = std::max(widestStep, position - last);
        last = position;
    }
    const int direct = last - first + 1;
    return ring ? std::min(direct, static_cast<int>(counts.size()) - widestStep + 1) : direct;
}

} // namespace

double distanceSumAlong(std::span<const int> counts, bool ring) {
    const int side = static_cast<int>(counts.size());
    struct Earlier {
        double nodes = 0;
        double positions = 0;
    };
    Earlier near;
    Earlier far; // those that it is shorter to reach round the ring
    double sum = 0;
    for (int position = 0; position < side; ++position) {
        if (const int passed = position - side / 2 - 1; ring && passed >= 0) {
            const double nodes = counts[passed];
            near = {near.nodes - nodes, near.positions - nodes * passed};
            far = {far.nodes + nodes, far.positions + nodes * passed};
        }
        const double here = counts[position];
        sum += here * (near.nodes * position - near.positions + far.nodes * (side - position) +
                       far.positions);
        near = {near.nodes + here, near.positions + here * position};
    }
    return 2 * sum;
}

double meanPairwiseDistance(const Grid& grid, std::span<const PartId> nodes) {
    if (nodes.size() < 2) return 0;
    double sum = 0;
    for (int axis = 0; axis < grid.axes(); ++axis)
        sum += distanceSumAlong(countsAlong(grid, nodes, axis), grid.wraps(axis));
    return sum / static_cast<double>(nodes.size() * (nodes.size() - 1));
}

double dispersal(const Grid& grid, std::span<const PartId> nodes) {
    double box = 1;
    for (int axis = 0; axis < grid.axes(); ++axis)
        box *= extentOf(countsAlong(grid, nodes, axis), grid.wraps(axis));
    return 1 - static_cast<double>(nodes.size()) / box;
}

} // namespace toroscope
