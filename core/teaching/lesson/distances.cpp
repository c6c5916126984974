#include "core/teaching/lesson/distances.h"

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

} // namespace toroscope
