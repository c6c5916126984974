#include "core/base/phrases.h"
#include "core/policy/allocate/slurm/node_rule.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

constexpr std::array<std::string_view, 6> kRingCode{
    NodeRule::kCountCode,
    NodeRule::kSegmentCode,
    NodeRule::kOneNodeCode,
    "    find the unused rings that have enough free nodes in a row; if none: wait",
    "    keep to the one with the fewest nodes free",
    "    take the first such run, which may wrap",
};
enum RingLine : std::uint8_t { kRingsLine = 3, kRingLine, kRunLine };

struct RingRun {
    int start = 0;
    int length = 0;
};

/// The first run of `wanted` free nodes, or else the longest.
RingRun freeRunOn(const NodeRing& ring, const PartSet& free, int wanted) {
    const int count = static_cast<int>(ring.hosts.size());
    wanted = std::min(wanted, count);
    RingRun best;
    for (int at = 0, length = 0; at < count + wanted - 1 && best.length < wanted; ++at) {
        length = free.contains(ring.hosts[at < count ? at : at - count]) ? length + 1 : 0;
        if (length > best.length) best = {at + 1 - length, length};
    }
    return best;
}

/// The machine's groups are its rings.
class RingRule final : public NodeRule {
public:
    explicit RingRule(const ClusterMachine& machine)
        : m_machine(machine), m_rings(machine.cluster().rings), m_hosts(m_rings.size()) {
        for (int host = 0; host < machine.hostCount(); ++host)
            m_hosts[machine.groupOfHost(host)].add(host);
    }

    std::span<const std::string_view> code() const override { return kRingCode; }

    bool choose(NodeSearch& search, int size) const override {
        const int ring = size == 1 ? chooseNode(search) : chooseRun(search, size);
        if (ring >= 0) {
            search.ruleOut(m_hosts[ring]);
        } else if (search.tells()) {
            search.refuse(kRingsLine,
                          fmt::format("no {}ring has {} free in a row; the longest run is {}",
                                      search.hasTaken() ? "other " : "", counted(size, "node"),
                                      largest(search)));
        }
        return ring >= 0;
    }

    int segmentsThatFit(NodeSearch& search, int size, int most) const override {
        int count = 0;
        for (int ring = 0; ring < std::ssize(m_rings) && count < most; ++ring)
            count += hasRun(search, ring, size) ? 1 : 0;
        return count;
    }

    int largest(const NodeSearch& search) const override {
        int longest = 0;
        for (const NodeRing& ring : m_rings)
            longest = std::max(longest, freeRunOn(ring, search.free(), kMaxUnits).length);
        return longest;
    }

private:
    bool hasRun(const NodeSearch& search, int ring, int size) const {
        return search.freeIn(m_hosts[ring]) >= size &&
               freeRunOn(m_rings[ring], search.free(), size).length == size;
    }

    // Each of these returns the ring, or −1.

    int chooseNode(NodeSearch& search) const {
        const auto host = search.free().first();
        return chooseLowestNode(search) ? m_machine.groupOfHost(host.value()) : -1;
    }

    int chooseRun(NodeSearch& search, int size) const {
        int best = -1;
        int fewest = kMaxUnits;
        for (int ring = 0; ring < std::ssize(m_rings); ++ring) {
            const int free = search.freeIn(m_hosts[ring]);
            if (free < size || free >= fewest || !hasRun(search, ring, size)) continue;
            best = ring;
            fewest = free;
        }
        if (best < 0) return best;
        if (search.tells()) tellRings(search, size, best);
        const NodeRing& ring = m_rings[best];
        const int start = freeRunOn(ring, search.free(), size).start;
        for (int at = start; at < start + size; ++at)
            search.take(ring.hosts[at % ring.hosts.size()]);
        if (search.tells())
            search.tellTaken(kRunLine, fmt::format(", the first such run on {}{}.", ring.name,
                                                   start + size > std::ssize(ring.hosts)
                                                       ? ", which wraps round its end"
                                                       : ""));
        return best;
    }

    void tellRings(NodeSearch& search, int size, int best) const {
        std::vector<int> roomy;
        PartList weighed;
        for (int ring = 0; ring < std::ssize(m_rings); ++ring) {
            if (!hasRun(search, ring, size)) continue;
            roomy.push_back(ring);
            weighed.add(m_hosts[ring]);
        }
        const auto withCount = [&](int ring) {
            return fmt::format("{} ({} free)", m_rings[ring].name, search.freeIn(m_hosts[ring]));
        };
        search.weigh(kRingsLine,
                     fmt::format("Rings with {} free nodes in a row: {}.", size,
                                 firstFew(roomy, withCount, 4)),
                     weighed);
        if (roomy.size() > 1)
            search.weigh(kRingLine,
                         fmt::format("The first with the fewest free is {}.", withCount(best)),
                         weighed, m_hosts[best]);
    }

    const ClusterMachine& m_machine;
    const std::vector<NodeRing>& m_rings;
    std::vector<PartList> m_hosts; ///< of each ring
};

} // namespace

NodeRulePtr makeRingRule(const ClusterMachine& machine) {
    return std::make_shared<RingRule>(machine);
}

} // namespace toroscope
