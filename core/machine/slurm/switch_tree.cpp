#include "core/machine/slurm/switch_tree.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace toroscope {
namespace {

/// `first`, and all that can be reached from them by `next`, each once and in file order.
std::vector<int> switchesReached(const Cluster& cluster, std::vector<int> first,
                                 std::vector<int> TreeSwitch::* next) {
    std::vector<bool> seen(cluster.switches.size());
    std::vector<int> reached = std::move(first);
    for (std::size_t at = 0; at < reached.size(); ++at) {
        for (const int other : cluster.switches[reached[at]].*next) {
            if (!seen[other]) reached.push_back(other);
            seen[other] = true;
        }
    }
    std::ranges::sort(reached);
    return reached;
}

PartSet noClusterHosts(const Cluster& cluster) {
    return PartSet(static_cast<int>(cluster.hosts.size() + 63) / 64);
}

PartList listOfHosts(const PartSet& hosts) {
    return hosts.firstWords(static_cast<int>(hosts.words().size()));
}

/// `waitingFor` counts each switch's children that have no level yet.
[[noreturn]] void refuseCycle(const std::vector<TreeSwitch>& switches,
                              const std::vector<int>& waitingFor, std::span<const Origin> origins) {
    const auto isStuck = [&](int index) { return waitingFor[index] > 0; };
    const auto below = [&](int index) {
        return *std::ranges::find_if(switches[index].children, isStuck);
    };
    int at = 0;
    while (!isStuck(at))
        ++at;
    for (std::vector<bool> seen(switches.size()); !seen[at]; at = below(at))
        seen[at] = true;
    const std::string name = inQuotes(switches[at].name);
    throw InputError(origins[at],
                     below(at) == at
                         ? fmt::format("switch {} lists itself, which makes a cycle", name)
                         : fmt::format("the switches make a cycle: {0} lists {1}, which has {0} "
                                       "below it",
                                       name, inQuotes(switches[below(at)].name)));
}

void findLevels(std::vector<TreeSwitch>& switches, std::span<const Origin> origins) {
    std::vector<int> waitingFor;
    std::vector<int> done;
    for (int index = 0; index < std::ssize(switches); ++index) {
        for (const int child : switches[index].children)
            switches[child].parents.push_back(index);
        waitingFor.push_back(static_cast<int>(switches[index].children.size()));
        if (waitingFor.back() == 0) done.push_back(index);
    }
    for (std::size_t at = 0; at < done.size(); ++at) {
        const TreeSwitch& lower = switches[done[at]];
        if (lower.level == kMostTreeLevels)
            throw InputError(origins[done[at]],
                             fmt::format("switch {} makes the tree more than {} levels deep",
                                         inQuotes(lower.name), kMostTreeLevels));
        for (const int parent : lower.parents) {
            switches[parent].level = std::max(switches[parent].level, lower.level + 1);
            if (--waitingFor[parent] == 0) done.push_back(parent);
        }
    }
    if (done.size() < switches.size()) refuseCycle(switches, waitingFor, origins);
}

/// `under` is in file order. `memberOf` is only room to work in, with a place for each switch.
SwitchFabric fabricOf(const Cluster& cluster, const std::vector<int>& under,
                      std::vector<int>& memberOf) {
    std::vector<int> downwards = under;
    std::ranges::stable_sort(downwards, std::greater{},
                             [&](int index) { return cluster.switches[index].level; });
    SwitchFabric fabric;
    for (const int index : downwards) {
        memberOf[index] = static_cast<int>(fabric.members.size());
        fabric.members.push_back({index});
    }
    PartSet placed = noClusterHosts(cluster);
    for (const int index : under) {
        const TreeSwitch& each = cluster.switches[index];
        for (const int child : each.children)
            if (int& parent = fabric.members[memberOf[child]].parent; parent < 0)
                parent = memberOf[index];
        if (each.level > 0) continue;
        fabric.leaves.push_back(memberOf[index]);
        fabric.members[memberOf[index]].hosts = placed.missing(each.hosts);
        placed.add(each.hosts);
    }
    for (SwitchFabric::Member& member : fabric.members)
        if (member.parent >= 0) member.depth = fabric.members[member.parent].depth + 1;
    fabric.hosts = listOfHosts(placed);
    return fabric;
}

void findFabrics(Cluster& cluster, std::span<const Origin> origins) {
    // Keeping a switch in a fabric costs far more than passing over a link.
    constexpr std::size_t kMostWork = 20'000'000;
    constexpr std::size_t kWorkToKeep = 20;
    const std::vector<TreeSwitch>& switches = cluster.switches;
    std::vector<int> roots;
    for (int index = static_cast<int>(switches.size()); index-- > 0;)
        if (switches[index].parents.empty()) roots.push_back(index);
    std::ranges::stable_sort(roots, std::greater{}, [&](int root) { return switches[root].level; });

    std::set<std::vector<int>> known;
    std::vector<int> memberOf(switches.size());
    std::size_t work = 0;
    for (const int root : roots) {
        const std::vector<int> under = switchesUnder(cluster, root);
        std::vector<int> leaves;
        std::size_t toKeep = 0;
        for (const int index : under) {
            if (switches[index].level == 0) leaves.push_back(index);
            work += switches[index].children.size();
            toKeep += kWorkToKeep * (1 + switches[index].hosts.words().size());
        }
        if (known.insert(std::move(leaves)).second) {
            work += toKeep;
            cluster.fabrics.push_back(fabricOf(cluster, under, memberOf));
        }
        if (work > kMostWork)
            throw InputError(origins[root],
                             fmt::format("the tree has {} top switches, which is too many for its "
                                         "size; list only one of those that join the same leaves",
                                         withCommas(std::ssize(roots))));
    }
}

} // namespace

void joinSwitches(Cluster& cluster, std::span<const Origin> origins) {
    findLevels(cluster.switches, origins);
    findFabrics(cluster, origins);
}

std::vector<int> switchesUnder(const Cluster& cluster, int top) {
    return switchesReached(cluster, {top}, &TreeSwitch::children);
}

PartList hostsUnderSwitch(const Cluster& cluster, int top) {
    PartSet hosts = noClusterHosts(cluster);
    for (const int index : switchesUnder(cluster, top))
        hosts.add(cluster.switches[index].hosts);
    return listOfHosts(hosts);
}

std::vector<int> switchesOverHost(const Cluster& cluster, int host) {
    std::vector<int> leaves;
    for (int index = 0; index < std::ssize(cluster.switches); ++index)
        if (cluster.switches[index].hosts.contains(host)) leaves.push_back(index);
    std::vector<int> over = switchesReached(cluster, std::move(leaves), &TreeSwitch::parents);
    std::ranges::stable_sort(over, {}, [&](int index) { return cluster.switches[index].level; });
    return over;
}

PartList hostsCutOff(const Cluster& cluster, const std::function<bool(int)>& isSwitchDown) {
    PartSet lost = noClusterHosts(cluster);
    std::vector<int> joined;
    std::vector<bool> seen(cluster.switches.size());
    for (int index = 0; index < std::ssize(cluster.switches); ++index) {
        lost.add(cluster.switches[index].hosts);
        if (cluster.switches[index].parents.empty()) joined.push_back(index);
    }
    while (!joined.empty()) {
        const int index = joined.back();
        joined.pop_back();
        if (seen[index] || isSwitchDown(index)) continue;
        seen[index] = true;
        const TreeSwitch& working = cluster.switches[index];
        lost.remove(working.hosts);
        joined.insert(joined.end(), working.children.begin(), working.children.end());
    }
    return listOfHosts(lost);
}

} // namespace toroscope
