#include "tests/support/clusters.h"

#include "core/machine/slurm/cluster_builder.h"
#include "core/machine/slurm/cluster_machine.h"
#include "core/machine/slurm/topology_file.h"
#include "core/scenario/machine_kinds.h"
#include "tests/support/temp_folder.h"

#include <fmt/core.h>

namespace toroscope::test {
namespace {

class ClusterDraw {
public:
    ClusterDraw(TopologyPlugin plugin, Random& random)
        : m_random(random), m_builder(plugin, {}, m_budget) {}

    void addFlatHosts() {
        for (int host = m_random.between(5, 70); host > 0; --host)
            m_builder.addHost(hosts(1).text);
    }

    void addBlocks() {
        const int base = m_random.between(2, 7);
        for (int block = 0, count = m_random.between(1, 21); block < count; ++block)
            m_builder.addBlock(
                fmt::format("b{}", block),
                hosts(block > 0 && m_random.chance(0.3) ? m_random.between(0, base + 2) : base),
                {});
        if (m_random.chance(0.2)) return;
        const int first = m_random.between(base - 1, base);
        std::string sizes = std::to_string(first);
        for (int level = 1; level < 6; ++level)
            if (m_random.chance(0.4)) sizes += fmt::format(",{}", first << level);
        m_builder.setBlockSizes(sizes, {});
    }

    void addTree() {
        std::vector<std::string> tops;
        for (int leaf = m_random.between(2, 14); leaf > 0; --leaf) {
            tops.push_back(fmt::format("l{}", leaf));
            m_builder.addSwitch(tops.back(), hosts(m_random.between(1, 8)), std::nullopt, {});
        }
        const std::size_t roots = m_random.chance(0.3) ? 3 : 1;
        for (int number = 0; tops.size() > roots; ++number) {
            ListedNames children;
            for (int child = m_random.between(1, 4); child > 0 && !tops.empty(); --child) {
                const auto top = tops.begin() + m_random.between(0, std::ssize(tops) - 1);
                children.text += *top + ',';
                tops.erase(top);
            }
            tops.push_back(fmt::format("s{}", number));
            m_builder.addSwitch(tops.back(), std::nullopt, children, {});
        }
    }

    void addRings() {
        for (int ring = m_random.between(1, 7); ring > 0; --ring)
            m_builder.addRing(fmt::format("r{}", ring), hosts(m_random.between(1, 12)), {});
    }

    void addTorus(int number) {
        const Xyz dims = within({1, 1, 1}, {5, 4, 3});
        const Xyz sides = m_random.chance(0.7) ? dims : within({1, 1, 1}, dims);
        const TorusRegion region{within({}, {dims[0] - 1, dims[1] - 1, dims[2] - 1}), sides,
                                 hosts(sides[0] * sides[1] * sides[2])};
        std::vector<ListedPlacement> placements;
        for (int count = m_random.between(2, 7); count > 0; --count)
            placements.push_back({within({1, 1, 1}, within({1, 1, 1}, dims)), within({}, {3, 3, 3}),
                                  within({}, {3, 2, 1})});
        placements.push_back({{1, 1, 1}});
        m_builder.addTorus(fmt::format("t{}", number), dims, {&region, 1}, placements, {});
    }

    Cluster finish() && { return std::move(m_builder).finish(); }

private:
    ListedNames hosts(int count) {
        ListedNames list;
        // 389 and 997 have no common factor, so no name comes twice.
        for (int host = 0; host < count; ++host)
            list.text += fmt::format("{}n{}", host > 0 ? "," : "", ++m_hosts * 389 % 997);
        return list;
    }

    Xyz within(const Xyz& low, const Xyz& high) {
        return {m_random.between(low[0], high[0]), m_random.between(low[1], high[1]),
                m_random.between(low[2], high[2])};
    }

    Random& m_random;
    TopologyBudget m_budget;
    ClusterBuilder m_builder;
    int m_hosts = 0;
};

} // namespace

Cluster clusterOf(std::string_view text, std::string_view name) {
    const TempFolder folder;
    return readCluster(folder.write("topology", text), name);
}

MachinePtr machineFor(Cluster cluster, int slots, int segment) {
    return std::make_shared<ClusterMachine>(slurmKind(), std::move(cluster), slots, segment);
}

Cluster randomCluster(TopologyPlugin plugin, Random& random) {
    ClusterDraw draw(plugin, random);
    switch (plugin) {
    case TopologyPlugin::Flat: draw.addFlatHosts(); break;
    case TopologyPlugin::Tree: draw.addTree(); break;
    case TopologyPlugin::Block: draw.addBlocks(); break;
    case TopologyPlugin::Ring: draw.addRings(); break;
    case TopologyPlugin::Torus3d:
        for (int torus = random.between(1, 3); torus > 0; --torus)
            draw.addTorus(torus);
    }
    return std::move(draw).finish();
}

MachinePtr randomClusterMachine(int seed) {
    Random random(seed, "cluster");
    return machineFor(randomCluster(static_cast<TopologyPlugin>((seed + seed / 5) % 5), random));
}

} // namespace toroscope::test
