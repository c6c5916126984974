#pragma once

#include "core/policy/allocate/slurm/node_search.h"

#include <memory>

namespace toroscope {

/// How one of Slurm's topology plug-ins chooses nodes. It refers to its machine.
class NodeRule {
public:
    static constexpr std::string_view kCountCode = "if too few nodes are free: wait";
    static constexpr std::string_view kSegmentCode = "for each segment, or the whole job:";
    static constexpr std::string_view kOneNodeCode = "    if it is one node: take the lowest free";
    static constexpr int kOneNodeLine = 2;

    virtual ~NodeRule() = default;

    /// It begins with kCountCode and kSegmentCode.
    virtual std::span<const std::string_view> code() const = 0;
    /// Takes the nodes of one segment, or tells why not.
    virtual bool choose(NodeSearch& search, int size) const = 0;
    /// The same for each of several in turn, with no walk.
    virtual bool chooseAll(NodeSearch& search, int size, int segments) const {
        return NodeRule::segmentsThatFit(search, size, segments) == segments;
    }
    /// How many segments can be placed in turn, up to `most`. It may spoil the search.
    virtual int segmentsThatFit(NodeSearch& search, int size, int most) const {
        int count = 0;
        while (count < most && choose(search, size))
            ++count;
        return count;
    }
    /// The most nodes that it can choose as one segment.
    virtual int largest(const NodeSearch& search) const = 0;

    /// Whether a job fits whenever enough nodes are free.
    virtual bool anyNodesWillDo() const { return false; }
    /// Whether one segment of that size may take what the next needs, when another choice would
    /// have left room. Fewer free nodes can then force the better choice.
    virtual bool segmentsCanClash(int /*size*/) const { return false; }

protected:
    /// For a job of one node, on all but tori.
    static bool chooseLowestNode(NodeSearch& search) {
        const auto host = search.free().first();
        if (!host) return false;
        search.take(*host);
        if (search.tells())
            search.tellTaken(kOneNodeLine, ", since a single node is always the lowest free one.");
        return true;
    }
};

using NodeRulePtr = std::shared_ptr<const NodeRule>;

NodeRulePtr makeFlatRule(const ClusterMachine& machine);
NodeRulePtr makeTreeRule(const ClusterMachine& machine);
NodeRulePtr makeBlockRule(const ClusterMachine& machine);
NodeRulePtr makeRingRule(const ClusterMachine& machine);
NodeRulePtr makeTorusRule(const ClusterMachine& machine);

} // namespace toroscope
