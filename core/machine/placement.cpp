#include "core/machine/placement.h"

namespace toroscope {

std::vector<PartId> Placement::units() const {
    auto ids = parts.ids();
    ids.resize(unitCount);
    return ids;
}

std::vector<PartId> Placement::ranks() const {
    auto ids = units();
    if (rankOrder) (*rankOrder)(ids);
    return ids;
}

bool Placement::operator==(const Placement& other) const {
    return parts == other.parts && unitCount == other.unitCount && topology == other.topology &&
           order == other.order && (rankOrder == other.rankOrder || ranks() == other.ranks());
}

std::vector<PartId> Placement::links() const {
    auto ids = parts.ids();
    ids.erase(ids.begin(), ids.begin() + unitCount);
    return ids;
}

std::vector<LineId> linesOf(const Placement& placement, int axis) {
    const auto [first, second] = otherAxes(axis);
    std::vector<LineId> lines;
    for (const int b : SetBits(placement.order[second].set()))
        for (const int a : SetBits(placement.order[first].set()))
            lines.push_back({axis, a + kMaxSide * b});
    return lines;
}

bool isMultiHop(const Placement& placement) {
    int singleHopLinks = 0;
    for (const Order& order : placement.order) {
        if (order.size() < 2) continue;
        singleHopLinks +=
            placement.unitCount / order.size() * pathCount(order.size(), placement.topology);
    }
    return placement.linkCount() > singleHopLinks;
}

} // namespace toroscope
