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
           order == other.order && box == other.box &&
           (rankOrder == other.rankOrder || ranks() == other.ranks());
}

std::vector<PartId> Placement::links() const {
    auto ids = parts.ids();
    ids.erase(ids.begin(), ids.begin() + unitCount);
    return ids;
}

} // namespace toroscope
