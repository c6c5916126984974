#include "core/machine/slurm/cluster.h"
#include "core/machine/slurm/cluster_machine.h"

#include <algorithm>

namespace toroscope {
namespace {

using HostPairs = std::vector<std::pair<int, int>>;

void addHostPair(HostPairs& pairs, int one, int other) {
    if (one != other && one != NodeTorus::kNoHost && other != NodeTorus::kNoHost)
        pairs.emplace_back(std::minmax(one, other));
}

void addPairsOfTorus(HostPairs& pairs, const NodeTorus& torus) {
    for (int cell = 0; cell < std::ssize(torus.cells); ++cell) {
        for (int axis = 0; axis < 3; ++axis) {
            Xyz next = torus.positionOf(cell);
            if (++next[axis] < torus.dims[axis])
                addHostPair(pairs, torus.cells[cell], torus.cells[torus.cellAt(next)]);
        }
    }
}

void addPairsOfRacks(HostPairs& pairs, const ClusterMachine& machine) {
    std::vector<std::vector<int>> racks(machine.groups().size());
    for (int host = 0; host < machine.hostCount() && !racks.empty(); ++host)
        racks[machine.groupOfHost(host)].push_back(host);
    for (std::size_t rack = 0; rack < racks.size(); ++rack) {
        const std::vector<int>& hosts = racks[rack];
        for (std::size_t place = 0; place < hosts.size(); ++place) {
            if (place > 0) addHostPair(pairs, hosts[place - 1], hosts[place]);
            if (rack > 0 && place < racks[rack - 1].size())
                addHostPair(pairs, racks[rack - 1][place], hosts[place]);
        }
    }
}

} // namespace

std::vector<std::pair<int, int>> ClusterMachine::neighbouringHosts() const {
    HostPairs pairs;
    for (const NodeTorus& torus : m_cluster.tori)
        addPairsOfTorus(pairs, torus);
    for (const NodeRing& ring : m_cluster.rings)
        for (std::size_t place = 0; place < ring.hosts.size(); ++place)
            addHostPair(pairs, ring.hosts[place], ring.hosts[(place + 1) % ring.hosts.size()]);
    if (m_cluster.tori.empty() && m_cluster.rings.empty()) addPairsOfRacks(pairs, *this);
    return pairs;
}

} // namespace toroscope
