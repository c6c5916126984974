#include "core/policy/allocate/slurm/node_rule.h"

#include <algorithm>

namespace toroscope {
namespace {

class FlatRule final : public NodeRule {
public:
    std::span<const std::string_view> code() const override {
        static constexpr std::array<std::string_view, 3> kCode{kCountCode, kSegmentCode,
                                                               "    take the lowest free nodes"};
        return kCode;
    }

    bool choose(NodeSearch& search, int size) const override {
        const PartSet& free = search.free();
        const PartList lowest = free.lowest(size, static_cast<int>(free.words().size()));
        if (search.takeLowest(lowest, size) < size) return false;
        if (search.tells()) search.tellTaken(2, ", the lowest that are free.");
        return true;
    }

    int segmentsThatFit(NodeSearch& search, int size, int most) const override {
        return std::min(most, search.freeCount() / size);
    }

    int largest(const NodeSearch& search) const override { return search.freeCount(); }
    bool anyNodesWillDo() const override { return true; }
};

} // namespace

NodeRulePtr makeFlatRule(const ClusterMachine& /*machine*/) {
    return std::make_shared<FlatRule>();
}

} // namespace toroscope
