#include "core/teaching/lesson/distances.h"

#include <algorithm>

namespace toroscope {

std::vector<int> hopsFromUnit(const Machine& machine, PartId unit) {
    const Dims from = machine.coordinatesOf(unit);
    std::vector<int> hops{0};
    for (int axis = 0; axis < std::ssize(from); ++axis) {
        std::vector<int> wider;
        for (const int along : machine.hopsAlong(axis, from[axis]))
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
        const int starts = machine.grid() ? 1 : machine.dims()[axis];
        int longest = 0;
        for (int from = 0; from < starts; ++from)
            longest = std::max(longest, std::ranges::max(machine.hopsAlong(axis, from)));
        diameter += longest;
    }
    return diameter;
}

} // namespace toroscope
