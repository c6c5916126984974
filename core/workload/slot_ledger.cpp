#include "core/workload/slot_ledger.h"

#include "core/base/cancelled.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace toroscope {
namespace {

/// Keeps the load of each node at each start on it. When a node overflows, a job that spans it has
/// a slot moved to another of its nodes, for the whole of its run; that may move another job's.
class SlotLedger {
public:
    SlotLedger(std::span<SlotUse> jobs, std::span<const int> sizeOfHost, std::span<NodeSize> sizes)
        : m_jobs(jobs), m_sizeOfHost(sizeOfHost), m_sizes(sizes), m_nodes(sizeOfHost.size()),
          m_histories(sizeOfHost.size()), m_firstLoads(jobs.size()) {}

    std::vector<NodeHistory> run(const std::stop_token& stop) && {
        for (int job = 0; job < std::ssize(m_jobs); ++job) {
            throwIfStopped(stop);
            start(job);
        }
        for (std::size_t host = 0; host < m_nodes.size(); ++host)
            if (const auto& loads = m_nodes[host].loads; !loads.empty())
                m_histories[host].peak = std::ranges::max(loads);
        return std::move(m_histories);
    }

private:
    /// Bounds the search for one slot, which mostly ends at once or not at all.
    static constexpr int kMostEffort = 20'000;
    static constexpr int kLongestChain = 16;

    struct Tenant {
        int job;
        int index; ///< into its hosts
    };
    struct Node {
        std::vector<Tenant> tenants; ///< with some that have ended
        std::vector<int> loads;
        std::int64_t visited = 0;
    };

    NodeSize& sizeOf(int host) { return m_sizes[m_sizeOfHost[host]]; }

    void start(int job) {
        SlotUse& use = m_jobs[job];
        const int hosts = static_cast<int>(use.hosts.size());
        use.shares.resize(hosts);
        for (int index = 0; index < hosts; ++index)
            use.shares[index] = evenShare(use.count, hosts, index);
        if (use.until <= use.from) return;
        m_now = use.from;
        for (int index = 0; index < hosts; ++index) {
            Node& node = m_nodes[use.hosts[index]];
            std::erase_if(node.tenants, [&](Tenant each) { return hasEnded(each); });
            node.tenants.push_back({job, index});
            int load = 0;
            for (const Tenant each : node.tenants)
                load += m_jobs[each.job].shares[each.index];
            if (hosts > 1) m_firstLoads[job].push_back(static_cast<int>(node.loads.size()));
            node.loads.push_back(load);
        }
        for (const int host : use.hosts)
            makeRoom(host);
    }

    bool hasEnded(Tenant tenant) const { return m_jobs[tenant.job].until <= m_now; }

    void makeRoom(int host) {
        Node& node = m_nodes[host];
        NodeSize& size = sizeOf(host);
        const int latest = static_cast<int>(node.loads.size()) - 1;
        for (bool moved = true; moved && node.loads.back() > size.size;) {
            ++m_search;
            m_effort = 0;
            moved = shedOne(host, latest, 0);
        }
        if (size.mayGrow) size.size = std::max(size.size, node.loads.back());
        NodeHistory& history = m_histories[host];
        ++history.starts;
        const bool fits = node.loads.back() <= size.size;
        history.overloads += fits ? 0 : 1;
        history.wasShared |= fits && node.tenants.size() > 1;
    }

    /// Lowers by one the node's loads from that one on.
    bool shedOne(int host, int since, int depth) {
        Node& node = m_nodes[host];
        node.visited = m_search;
        for (const Tenant each : std::views::reverse(node.tenants)) {
            const SlotUse& use = m_jobs[each.job];
            if (use.hosts.size() == 1 || hasEnded(each) || use.shares[each.index] == 1 ||
                m_firstLoads[each.job][each.index] > since)
                continue;
            for (int other = 0; other < std::ssize(use.hosts); ++other) {
                if (m_effort > kMostEffort) return false;
                if (!findsRoom({each.job, other}, depth)) continue;
                change(each, -1);
                change({each.job, other}, 1);
                return true;
            }
        }
        return false;
    }

    /// Whether the tenant can have one more slot from its start until now.
    bool findsRoom(Tenant tenant, int depth) {
        const int host = m_jobs[tenant.job].hosts[tenant.index];
        const Node& node = m_nodes[host];
        ++m_effort;
        if (node.visited == m_search) return false;
        const int size = sizeOf(host).size;
        const auto first = node.loads.begin() + m_firstLoads[tenant.job][tenant.index];
        const auto full =
            std::find_if(first, node.loads.end(), [&](int load) { return load >= size; });
        m_effort += static_cast<int>(full - first);
        if (full == node.loads.end()) return true;
        if (depth == kLongestChain) return false;
        // To shed the tenant's own slot would only undo the move.
        const int own = std::exchange(m_jobs[tenant.job].shares[tenant.index], 1);
        const bool shed = shedOne(host, static_cast<int>(full - node.loads.begin()), depth + 1);
        m_jobs[tenant.job].shares[tenant.index] = own;
        return shed;
    }

    void change(Tenant tenant, int by) {
        SlotUse& use = m_jobs[tenant.job];
        use.shares[tenant.index] += by;
        for (int& load : std::span(m_nodes[use.hosts[tenant.index]].loads)
                             .subspan(m_firstLoads[tenant.job][tenant.index]))
            load += by;
    }

    std::span<SlotUse> m_jobs;
    std::span<const int> m_sizeOfHost;
    std::span<NodeSize> m_sizes;
    std::vector<Node> m_nodes;
    std::vector<NodeHistory> m_histories;
    /// For each job of several nodes, where its run begins in each one's `loads`.
    std::vector<std::vector<int>> m_firstLoads;
    Time m_now{};
    std::int64_t m_search = 0;
    int m_effort = 0;
};

} // namespace

std::vector<NodeHistory> shareOutSlots(std::span<SlotUse> jobs, std::span<const int> sizeOfHost,
                                       std::span<NodeSize> sizes, const std::stop_token& stop) {
    return SlotLedger(jobs, sizeOfHost, sizes).run(stop);
}

} // namespace toroscope
