#include "tests/support/plain_slurm.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <tuple>

namespace toroscope::test {
namespace {

using HostSet = std::set<int>;

std::vector<int> freeOnes(const std::vector<int>& hosts, const HostSet& free) {
    std::vector<int> found;
    std::ranges::copy_if(hosts, std::back_inserter(found),
                         [&](int host) { return free.contains(host); });
    return found;
}

int freeCountOf(const std::vector<int>& hosts, const HostSet& free) {
    return static_cast<int>(freeOnes(hosts, free).size());
}

void takeLowestOf(const PartList& hosts, int size, HostSet& free, HostSet& taken) {
    for (const int host : hosts.ids())
        if (std::ssize(taken) < size && free.erase(host) > 0) taken.insert(host);
}

HostSet plainBlocks(const Cluster& cluster, HostSet free, int size) {
    const int blocks = static_cast<int>(cluster.blocks.size());
    const int base = cluster.baseBlockSize;
    int need = 0;
    while (base << need < size)
        ++need;
    int group = 0;
    int subGroup = 1;
    for (const int level : cluster.blockLevels) {
        if (level < need) subGroup = 1 << level;
        if (level >= need && group == 0) group = 1 << level;
    }
    if (group == 0) group = blocks;
    const int cap = (size + base * subGroup - 1) / (base * subGroup);
    const auto freeIn = [&](int block) {
        return freeCountOf(cluster.blocks[block].hosts.ids(), free);
    };

    std::map<int, int> before;
    int first = -1;
    int fewest = 0;
    for (int start = 0; start < blocks; start += group) {
        std::map<int, int> own;
        for (int block = start; block < std::min(blocks, start + group); ++block)
            own[block / subGroup] += freeIn(block);
        std::multiset<int, std::greater<>> counts;
        for (const auto& [index, count] : own)
            counts.insert(count);
        const auto end = std::next(counts.begin(), std::min<std::size_t>(cap, counts.size()));
        const int total = std::accumulate(counts.begin(), counts.end(), 0);
        if (std::accumulate(counts.begin(), end, 0) >= size && (first < 0 || total <= fewest))
            std::tie(first, fewest, before) = std::tie(start, total, own);
    }
    HostSet taken;
    std::set<int> touched;
    const bool capped = cap < (group + subGroup - 1) / subGroup;
    while (first >= 0 && std::ssize(taken) < size) {
        const auto rule = [rest = size - std::ssize(taken)](int count) {
            return std::pair(count >= rest, count >= rest ? -count : count);
        };
        const auto rank = [&](int block) {
            return std::tuple(freeIn(block) > 0, capped && touched.contains(block / subGroup),
                              rule(capped ? before[block / subGroup] : 0), rule(freeIn(block)));
        };
        int best = first;
        for (int block = first; block < std::min(blocks, first + group); ++block)
            if (rank(block) >= rank(best)) best = block;
        touched.insert(best / subGroup);
        takeLowestOf(cluster.blocks[best].hosts, size, free, taken);
    }
    return taken;
}

HostSet plainTree(const Cluster& cluster, HostSet free, int size) {
    const std::vector<TreeSwitch>& switches = cluster.switches;
    const std::function<int(int)> freeUnder = [&](int top) {
        int count = freeCountOf(switches[top].hosts.ids(), free);
        for (const int child : switches[top].children)
            count += freeUnder(child);
        return count;
    };
    const auto pathUp = [&](int from) {
        std::set<int> path{from};
        while (!switches[from].parents.empty())
            path.insert(from = switches[from].parents.front());
        return path;
    };
    int top = -1;
    for (int index = 0; index < std::ssize(switches); ++index)
        if (freeUnder(index) >= size && (top < 0 || switches[index].level >= switches[top].level))
            top = index;

    HostSet taken;
    std::vector<int> picked;
    const auto distance = [&](int leaf) {
        std::vector<int> links;
        for (const int other : picked)
            std::ranges::set_symmetric_difference(pathUp(leaf), pathUp(other),
                                                  std::back_inserter(links));
        return links.size();
    };
    // Whether the first is strictly better, and whether its side held the rest.
    const std::function<std::pair<bool, bool>(int, int)> compare = [&](int one, int other) {
        const auto holds = [&](int each) { return freeUnder(each) >= size - std::ssize(taken); };
        if (holds(one) && holds(other)) return std::pair(freeUnder(one) < freeUnder(other), true);
        if (holds(one) || holds(other)) return std::pair(holds(one), holds(one));
        if (switches[one].parents == switches[other].parents)
            return std::pair(freeUnder(one) > freeUnder(other), false);
        return compare(switches[one].parents.front(), switches[other].parents.front());
    };
    while (top >= 0 && std::ssize(taken) < size) {
        int best = -1;
        for (int leaf = 0; leaf < std::ssize(switches); ++leaf) {
            if (switches[leaf].level > 0 || freeUnder(leaf) == 0 || !pathUp(leaf).contains(top))
                continue;
            if (best < 0 || (distance(leaf) == distance(best) && compare(leaf, best).first) ||
                (distance(leaf) < distance(best) && compare(leaf, best).second))
                best = leaf;
        }
        picked.push_back(best);
        takeLowestOf(switches[best].hosts, size, free, taken);
    }
    return taken;
}

HostSet plainRings(const Cluster& cluster, const HostSet& free, int size) {
    HostSet best;
    int fewest = 0;
    for (const NodeRing& ring : cluster.rings) {
        const int idle = freeCountOf(ring.hosts, free);
        for (std::size_t start = 0; start < ring.hosts.size(); ++start) {
            HostSet run;
            for (int step = 0; step < size; ++step)
                run.insert(ring.hosts[(start + step) % ring.hosts.size()]);
            if (std::ssize(run) == size && std::ranges::includes(free, run) &&
                (best.empty() || idle < fewest))
                std::tie(best, fewest) = std::tie(run, idle);
        }
    }
    return best;
}

std::vector<HostSet> freeBoxesOf(const NodeTorus& torus, const TorusPlacement& placement,
                                 const HostSet& free) {
    std::vector<HostSet> boxes;
    const NodeTorus shape{.dims = placement.sides};
    for (const int x : placement.anchors[0]) {
        for (const int y : placement.anchors[1]) {
            for (const int z : placement.anchors[2]) {
                HostSet box;
                for (int cell = 0; cell < placement.volume(); ++cell) {
                    const Xyz at = shape.positionOf(cell);
                    box.insert(torus.cells[torus.cellAt({(x + at[0]) % torus.dims[0],
                                                         (y + at[1]) % torus.dims[1],
                                                         (z + at[2]) % torus.dims[2]})]);
                }
                if (std::ranges::includes(free, box)) boxes.push_back(box);
            }
        }
    }
    return boxes;
}

HostSet plainTori(const Cluster& cluster, const HostSet& free, int size) {
    HostSet best;
    const TorusPlacement* bestPlacement = nullptr;
    std::ptrdiff_t fewestOverlaps = 0;
    int fewestIdle = 0;
    for (const NodeTorus& torus : cluster.tori) {
        const int idle = freeCountOf(torus.cells, free);
        const auto next = std::ranges::find_if(
            torus.placements, [&](const TorusPlacement& each) { return each.volume() > size; });
        const auto larger = next == torus.placements.end() ? std::vector<HostSet>()
                                                           : freeBoxesOf(torus, *next, free);
        for (const TorusPlacement& placement : torus.placements) {
            if (placement.volume() != size) continue;
            for (const HostSet& box : freeBoxesOf(torus, placement, free)) {
                const auto overlaps = std::ranges::count_if(larger, [&](const HostSet& other) {
                    return std::ranges::find_first_of(box, other) != box.end();
                });
                if (best.empty() ||
                    (&placement == bestPlacement ? overlaps < fewestOverlaps : idle < fewestIdle))
                    std::tie(best, bestPlacement, fewestOverlaps, fewestIdle) =
                        std::tuple(box, &placement, overlaps, idle);
            }
        }
    }
    return best;
}

HostSet plainSegment(const Cluster& cluster, const HostSet& free, int size) {
    if (std::ssize(free) < size) return {};
    if (cluster.plugin == TopologyPlugin::Torus3d) return plainTori(cluster, free, size);
    if (size == 1 || cluster.plugin == TopologyPlugin::Flat)
        return {free.begin(), std::next(free.begin(), size)};
    if (cluster.plugin == TopologyPlugin::Block) return plainBlocks(cluster, free, size);
    if (cluster.plugin == TopologyPlugin::Tree) return plainTree(cluster, free, size);
    return plainRings(cluster, free, size);
}

} // namespace

std::set<int> plainSlurmChoice(const Cluster& cluster, std::set<int> free, int size, int segment) {
    HostSet taken;
    while (std::ssize(taken) < size) {
        const HostSet piece = plainSegment(cluster, free, segment > 0 ? segment : size);
        if (piece.empty()) return {};
        taken.insert(piece.begin(), piece.end());
        std::erase_if(free, [&](int host) { return piece.contains(host); });
        for (const NodeRing& ring : cluster.rings)
            if (std::ranges::count(ring.hosts, *piece.begin()) > 0)
                for (const int host : ring.hosts)
                    free.erase(host);
    }
    return taken;
}

} // namespace toroscope::test
