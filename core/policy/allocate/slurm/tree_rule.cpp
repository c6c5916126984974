#include "core/machine/group_text.h"
#include "core/policy/allocate/slurm/node_rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace toroscope {
namespace {

constexpr std::array<std::string_view, 7> kTreeCode{
    NodeRule::kCountCode,
    NodeRule::kSegmentCode,
    NodeRule::kOneNodeCode,
    "    work under the highest switch that has enough nodes free; if none: wait",
    "    until done: scan the leaves in file order, holding a best",
    "        a leaf displaces it if as near and a better fit, or nearer with room",
    "        take the best leaf's lowest free nodes",
};
enum TreeLine : std::uint8_t { kTopLine = 3, kScanLine, kDisplaceLine, kLeafLine };

/// Picks the leaves of one fabric for one segment. Switches are known by their places in it.
class LeafPicker {
public:
    LeafPicker(const Cluster& cluster, const SwitchFabric& fabric, NodeSearch& search, int size)
        : m_cluster(cluster), m_members(fabric.members), m_search(search),
          m_counts(fabric.members.size()), m_needed(size) {
        m_open.reserve(fabric.leaves.size());
        for (const int leaf : fabric.leaves) {
            m_counts[leaf].free = search.freeIn(m_members[leaf].hosts);
            if (m_counts[leaf].free > 0) m_open.push_back({leaf});
        }
        for (std::size_t member = m_members.size(); member-- > 1;)
            m_counts[m_members[member].parent].free += m_counts[member].free;
    }

    void run() {
        while (m_needed > 0) {
            auto best = m_open.begin();
            auto displaced = m_open.end();
            for (auto leaf = best + 1; leaf != m_open.end(); ++leaf)
                if (displaces(*leaf, *best)) displaced = std::exchange(best, leaf);
            if (m_search.tells())
                tellPick(*best, displaced == m_open.end() ? nullptr : &*displaced);
            const int leaf = best->member;
            m_open.erase(best);
            take(leaf);
        }
    }

private:
    struct Counts {
        int free = 0;
        int abovePick = -1; ///< the latest leaf picked that lies under it
    };
    struct OpenLeaf {
        int member;
        int distance = 0; ///< the sum of its hops to the leaves already picked
    };

    int freeAt(int member) const { return m_counts[member].free; }
    bool holds(int member) const { return freeAt(member) >= m_needed; }

    /// The two switches, at or above these, whose counts settle which is better. The root always
    /// holds what is needed.
    std::pair<int, int> deciding(int one, int other) const {
        while (!holds(one) && !holds(other) && m_members[one].parent != m_members[other].parent) {
            one = m_members[one].parent;
            other = m_members[other].parent;
        }
        return {one, other};
    }

    bool displaces(const OpenLeaf& leaf, const OpenLeaf& best) const {
        if (leaf.distance > best.distance) return false;
        const auto [own, other] = deciding(leaf.member, best.member);
        if (leaf.distance < best.distance) return holds(own);
        return holds(own) && holds(other) ? freeAt(own) < freeAt(other)
                                          : freeAt(own) > freeAt(other);
    }

    void take(int leaf) {
        const int taken = m_search.takeLowest(m_members[leaf].hosts, m_needed);
        m_needed -= taken;
        if (m_search.tells()) m_search.tellTaken(kLeafLine, nameOf(leaf), m_needed);
        if (m_needed == 0) return;
        for (int member = leaf; member >= 0; member = m_members[member].parent) {
            m_counts[member].free -= taken;
            m_counts[member].abovePick = leaf;
        }
        for (OpenLeaf& open : m_open) {
            int common = open.member;
            while (m_counts[common].abovePick != leaf)
                common = m_members[common].parent;
            open.distance +=
                m_members[open.member].depth + m_members[leaf].depth - 2 * m_members[common].depth;
        }
    }

    const std::string& nameOf(int member) const {
        return m_cluster.switches[m_members[member].index].name;
    }

    std::string whyDisplaced(const OpenLeaf& winner, const OpenLeaf& loser) const {
        const auto [own, other] = deciding(winner.member, loser.member);
        const auto sideText = [&](int side, int leaf) {
            return fmt::format("{}{} ({} free)", nameOf(side),
                               side == leaf ? "" : " above " + nameOf(leaf), freeAt(side));
        };
        const std::string ours = sideText(own, winner.member);
        const std::string theirs = sideText(other, loser.member);
        if (winner.distance < loser.distance)
            return fmt::format("it is nearer to the leaves already picked, {} hops against {}, and "
                               "{} holds {}",
                               winner.distance, loser.distance, ours, m_needed);
        if (holds(other))
            return fmt::format("{} and {} both hold {}, and the first is the tighter fit", ours,
                               theirs, m_needed);
        if (holds(own)) return fmt::format("{} holds {}, and {} does not", ours, m_needed, theirs);
        return fmt::format("neither {} nor {} holds {}, and the first has more", ours, theirs,
                           m_needed);
    }

    void tellPick(const OpenLeaf& best, const OpenLeaf* displaced) {
        PartList weighed;
        for (const OpenLeaf& open : m_open)
            weighed.add(m_members[open.member].hosts);
        const std::string among = countedAs(std::ssize(m_open), "leaf") + " with free nodes";
        const std::string& name = nameOf(best.member);
        const PartList& hosts = m_members[best.member].hosts;
        if (displaced != nullptr) {
            m_search.weigh(kDisplaceLine,
                           fmt::format("Of {}, {} wins. It displaces {}, since {}.", among, name,
                                       nameOf(displaced->member), whyDisplaced(best, *displaced)),
                           weighed, hosts);
        } else {
            m_search.weigh(kScanLine,
                           m_open.size() == 1
                               ? fmt::format("Only leaf {} has free nodes.", name)
                               : fmt::format("Of {}, {} ({} free) is the first, and no later one "
                                             "displaces it.",
                                             among, name, freeAt(best.member)),
                           weighed, hosts);
        }
    }

    const Cluster& m_cluster;
    const std::vector<SwitchFabric::Member>& m_members;
    NodeSearch& m_search;
    std::vector<Counts> m_counts;
    std::vector<OpenLeaf> m_open; ///< those with free nodes, in file order
    int m_needed;
};

class TreeRule final : public NodeRule {
public:
    explicit TreeRule(const Cluster& cluster) : m_cluster(cluster) {
        for (const SwitchFabric& fabric : cluster.fabrics) {
            m_hasCommonRoot |= fabric.hosts.count() == std::ssize(cluster.hosts);
            m_hostsInFabrics += fabric.hosts.count();
        }
    }

    std::span<const std::string_view> code() const override { return kTreeCode; }

    bool choose(NodeSearch& search, int size) const override {
        if (size == 1) return chooseLowestNode(search);
        const auto fabric = std::ranges::find_if(m_cluster.fabrics, [&](const SwitchFabric& each) {
            return search.freeIn(each.hosts) >= size;
        });
        if (fabric == m_cluster.fabrics.end()) {
            if (search.tells())
                search.refuse(kTopLine,
                              fmt::format("Slurm keeps {} nodes under one switch, and the "
                                          "most that are free under any is {}",
                                          size, largest(search)));
            return false;
        }
        if (search.tells())
            search.weigh(kTopLine,
                         fmt::format("The highest switch with room is {}, with {} free below it.",
                                     m_cluster.switches[fabric->members.front().index].name,
                                     search.freeIn(fabric->hosts)),
                         fabric->hosts);
        LeafPicker(m_cluster, *fabric, search, size).run();
        return true;
    }

    int segmentsThatFit(NodeSearch& search, int size, int most) const override {
        if (m_hasCommonRoot) return std::min(most, search.freeCount() / size);
        if (most > 1) return NodeRule::segmentsThatFit(search, size, most);
        return largest(search) >= size ? 1 : 0;
    }

    int largest(const NodeSearch& search) const override {
        int most = 0;
        for (const SwitchFabric& fabric : m_cluster.fabrics)
            most = std::max(most, search.freeIn(fabric.hosts));
        return most;
    }

    bool anyNodesWillDo() const override { return m_hasCommonRoot; }

    bool segmentsCanClash(int size) const override {
        return size > 1 && !m_hasCommonRoot && m_hostsInFabrics > std::ssize(m_cluster.hosts);
    }

private:
    const Cluster& m_cluster;
    bool m_hasCommonRoot = false;
    std::int64_t m_hostsInFabrics = 0; ///< more than there are, if fabrics share some
};

} // namespace

NodeRulePtr makeTreeRule(const ClusterMachine& machine) {
    return std::make_shared<TreeRule>(machine.cluster());
}

} // namespace toroscope
