#include "core/lesson/distances.h"

#include <algorithm>

namespace toroscope {
namespace {

std::vector<int> hopsAlongAxis(const Machine& machine, int axis, int from) {
    std::vector<int> hops(machine.dims()[axis], -1);
    if (machine.isGrid()) {
        for (int to = 0; to < std::ssize(hops); ++to)
            hops[to] = machine.grid().distanceAlong(axis, from, to);
        return hops;
    }
    hops[from] = 0;
    std::vector<int> reached{from};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const int at = reached[next];
        for (const LineLink& link : machine.line(axis).links) {
            if (!link.touches(at) || hops[link.otherEnd(at)] >= 0) continue;
            hops[link.otherEnd(at)] = hops[at] + 1;
            reached.push_back(link.otherEnd(at));
        }
    }
    return hops;
}

} // namespace

std::vector<int> hopsFromUnit(const Machine& machine, PartId unit) {
    const Dims from = machine.coordinatesOf(unit);
    std::vector<int> hops{0};
    for (int axis = 0; axis < std::ssize(from); ++axis) {
        std::vector<int> wider;
        for (const int along : hopsAlongAxis(machine, axis, from[axis]))
            for (const int before : hops)
                wider.push_back(along < 0 || before < 0 ? -1 : along + before);
        hops = std::move(wider);
    }
    return hops;
}

int diameterOf(const Machine& machine) {
    int diameter = 0;
    for (int axis = 0; axis < std::ssize(machine.dims()); ++axis) {
        // No node of a grid is further out than its corner.
        const int starts = machine.isGrid() ? 1 : machine.dims()[axis];
        int longest = 0;
        for (int from = 0; from < starts; ++from)
            longest = std::max(longest, std::ranges::max(hopsAlongAxis(machine, axis, from)));
        diameter += longest;
    }
    return diameter;
}

} // namespace toroscope
