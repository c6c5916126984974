#include "core/workload/node_sizes.h"

#include <algorithm>
#include <map>

namespace toroscope {
namespace {

struct NodeFamily {
    std::vector<int> hosts;
    int widest = 1;      ///< the most that one job must have had on one node
    int wholeStarts = 0; ///< of jobs that had that many
};

std::vector<NodeFamily> familiesOf(std::span<const SlotUse> jobs,
                                   std::span<const int> familyOfHost) {
    std::vector<NodeFamily> families(std::ranges::max(familyOfHost) + 1);
    for (int host = 0; host < std::ssize(familyOfHost); ++host)
        families[familyOfHost[host]].hosts.push_back(host);
    for (const SlotUse& job : jobs) {
        // A job on unlike nodes may have had most of its slots on the larger ones.
        const int own = familyOfHost[job.hosts.front()];
        const bool isWithin =
            std::ranges::all_of(job.hosts, [&](int host) { return familyOfHost[host] == own; });
        if (!isWithin) continue;
        const int hosts = static_cast<int>(job.hosts.size());
        const int share = evenShare(job.count, hosts, 0);
        NodeFamily& family = families[own];
        if (share > family.widest) {
            family.widest = share;
            family.wholeStarts = 0;
        }
        if (share == family.widest) family.wholeStarts += hosts;
    }
    return families;
}

/// Where most jobs fill a node, a rare overlap is a job that the log never ended, or the like.
bool overlapsAreFlaws(const NodeFamily& family, std::span<const NodeHistory> histories) {
    std::int64_t starts = 0;
    std::int64_t overloads = 0;
    for (const int host : family.hosts) {
        starts += histories[host].starts;
        overloads += histories[host].overloads;
    }
    return 20 * overloads <= starts && 2 * std::int64_t{family.wholeStarts} > starts;
}

/// The peak that three quarters of a large and busy family have in common; 0 if there is none.
int commonPeakOf(const NodeFamily& family, std::span<const NodeHistory> histories) {
    constexpr std::size_t kFewestNodes = 10;
    constexpr int kFewestStarts = 5;
    if (family.hosts.size() < kFewestNodes) return 0;
    std::map<int, std::size_t> nodesByPeak;
    for (const int host : family.hosts)
        if (const NodeHistory& node = histories[host];
            node.starts >= kFewestStarts && 4 * ++nodesByPeak[node.peak] >= 3 * family.hosts.size())
            return node.peak;
    return 0;
}

} // namespace

NodeSizes findNodeSizes(std::span<SlotUse> jobs, std::vector<int> familyOfHost,
                        const std::stop_token& stop) {
    if (familyOfHost.empty()) return {};
    const std::vector<NodeFamily> families = familiesOf(jobs, familyOfHost);
    NodeSizes found{.sizeOfHost = std::move(familyOfHost)};
    for (const NodeFamily& family : families)
        found.sizes.push_back({family.widest});
    // Shares that were chosen for smaller nodes are chosen again, until no size grows.
    const auto shareOut = [&] {
        for (bool grew = true; grew;) {
            const std::vector<NodeSize> before = found.sizes;
            found.histories = shareOutSlots(jobs, found.sizeOfHost, found.sizes, stop);
            grew = !std::ranges::equal(before, found.sizes, {}, &NodeSize::size, &NodeSize::size);
        }
    };
    shareOut();
    for (std::size_t index = 0; index < families.size(); ++index)
        found.sizes[index].mayGrow = !overlapsAreFlaws(families[index], found.histories);
    if (std::ranges::any_of(found.histories, &NodeHistory::overloads)) shareOut();

    bool shrank = false;
    for (std::size_t index = 0; index < families.size(); ++index) {
        const NodeFamily& family = families[index];
        const int common = commonPeakOf(family, found.histories);
        const NodeSize largest = found.sizes[index];
        if (common == 0 || common >= largest.size) continue;
        std::vector<int> larger = family.hosts;
        std::erase_if(larger, [&](int host) { return found.histories[host].peak <= common; });
        found.sizes[index] = {common};
        if (family.widest <= common && 10 * larger.size() <= family.hosts.size()) {
            shrank = true;
        } else if (!larger.empty()) {
            for (const int host : larger)
                found.sizeOfHost[host] = static_cast<int>(found.sizes.size());
            found.sizes.push_back(largest);
        }
    }
    if (shrank) shareOut();
    return found;
}

} // namespace toroscope
