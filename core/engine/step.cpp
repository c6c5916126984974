#include "core/engine/step.h"

namespace toroscope {

double utilizationOf(const CapacityShares& shares) {
    const auto share = [&](Capacity where) { return shares[static_cast<int>(where)]; };
    return share(Capacity::Used) + share(Capacity::Rounding) + share(Capacity::Redone);
}

void Usage::addTo(CapacityShares& sums, int unitCount, double weight) const {
    const auto add = [&](Capacity where, int units) {
        sums[static_cast<int>(where)] += units * weight;
    };
    add(Capacity::Used, used);
    add(Capacity::Rounding, rounding);
    add(Capacity::Redone, redone);
    add(Capacity::Down, down);
    add(idle, unitCount - held() - down);
}

} // namespace toroscope
