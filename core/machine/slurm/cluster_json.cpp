#include "core/machine/group_text.h"
#include "core/machine/slurm/cluster_machine.h"

#include <nlohmann/json.hpp>

namespace toroscope {
namespace {

nlohmann::ordered_json torusLayout(const NodeTorus& torus) {
    auto placements = nlohmann::ordered_json::array();
    for (const TorusPlacement& placement : torus.placements)
        placements.push_back({{"dims", placement.sides}, {"anchors", placement.anchors}});
    return {{"name", torus.name},
            {"dims", torus.dims},
            {"hosts", torus.cells},
            {"placements", std::move(placements)}};
}

} // namespace

nlohmann::ordered_json ClusterMachine::layoutJson() const {
    nlohmann::ordered_json json{
        {"topology", kTopologyPluginNames.at(static_cast<std::size_t>(m_cluster.plugin))},
        {"host_names", m_cluster.hosts}};
    for (const TreeSwitch& each : m_cluster.switches)
        json["switches"].push_back({{"name", each.name},
                                    {"level", each.level},
                                    {"children", each.children},
                                    {"hosts", each.hosts.ids()}});
    for (const int level : m_cluster.blockLevels)
        json["block_sizes"].push_back(m_cluster.baseBlockSize << level);
    for (const NodeBlock& block : m_cluster.blocks)
        json["blocks"].push_back({{"name", block.name}, {"hosts", block.hosts.ids()}});
    for (const NodeRing& ring : m_cluster.rings)
        json["rings"].push_back({{"name", ring.name}, {"hosts", ring.hosts}});
    for (const NodeTorus& torus : m_cluster.tori)
        json["toruses"].push_back(torusLayout(torus));
    return json;
}

nlohmann::ordered_json ClusterMachine::placementJson(const Placement& placement) const {
    nlohmann::ordered_json json = Machine::placementJson(placement);
    json["hosts"] = siteHostList(*this, placement.units());
    return json;
}

} // namespace toroscope
