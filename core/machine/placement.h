#pragma once

#include "core/machine/parts.h"
#include "core/machine/positions.h"

#include <functional>
#include <memory>
#include <variant>

namespace toroscope {

/// Rearranges a job's nodes from ascending order into rank order. A history keeps thousands of
/// placements of up to 2^18 nodes, so it keeps the rule and not the list.
using RankOrder = std::function<void(std::vector<PartId>&)>;

/// What a job holds. On a switched machine: the product of `order`, and the links that wire it.
struct Placement {
    PartList parts;
    int unitCount = 0;
    Topology topology = Topology::Mesh;
    Orders order{};
    std::shared_ptr<const RankOrder> rankOrder; ///< null for ascending order
    /// The sides of a job that is a box of its own, where it has no `order`; else zeros.
    std::array<std::int16_t, kAxes> box{};

    int linkCount() const { return parts.count() - unitCount; }
    std::vector<PartId> units() const;
    /// The units in the order in which the allocator gave them. A job that asked for fewer than it
    /// holds has its ranks on the first of them. Worked out on each call.
    std::vector<PartId> ranks() const;
    std::vector<PartId> links() const;
    /// Sides along x, y and z.
    Dims sides() const {
        return box[0] > 0 ? Dims(box.begin(), box.end())
                          : Dims{order[0].size(), order[1].size(), order[2].size()};
    }
    bool operator==(const Placement& other) const;
};

using PlacementPtr = std::shared_ptr<const Placement>;

/// Where a user puts a job: at positions along three axes, or on a list of nodes in rank order.
/// Each kind of machine takes one of the forms.
using HandPlace = std::variant<Orders, std::vector<PartId>>;

} // namespace toroscope
