#pragma once

#include "core/machine/host_layout.h"
#include "core/machine/machine.h"
#include "core/machine/slurm/cluster.h"

#include <unordered_map>

namespace toroscope {

/// Named hosts under one of Slurm's topologies. Its groups are the leaves, blocks, rings or tori
/// that have hosts. The switches of a tree are the parts after its units; no job holds one.
class ClusterMachine final : public Machine, public HostLayout {
public:
    /// `segment` is that of jobs which give none, or 0. Throws InputError, with no origin.
    ClusterMachine(const MachineKind& kind, Cluster cluster, int unitsPerHost = 1, int segment = 0);

    const Cluster& cluster() const { return m_cluster; }
    int segment() const { return m_segment; }
    /// In any case, if no host is spelt just so.
    std::optional<int> hostNamed(std::string_view name) const;
    /// An index into groups(); −1 under a flat topology.
    int groupOfHost(int host) const { return m_groupOfHost[host]; }
    PartList unitsOfHosts(const PartList& hosts) const;
    // Between an index into Cluster::switches and a part.
    PartId partOfSwitch(int index) const { return 64 * unitWords() + index; }
    int switchOfPart(PartId part) const { return part - 64 * unitWords(); }

    std::string_view siteNameOf(int host) const override { return m_cluster.hosts[host]; }
    std::span<const PartGroup> groups() const override { return m_groups; }
    /// Along a torus or a ring, and one above or beside the other in racks and leaves.
    std::vector<std::pair<int, int>> neighbouringHosts() const override;
    int spanOf(const Placement& placement) const override;
    std::vector<PartGroup> groupsAround(PartId part) const override;

    std::string caption() const override;
    std::string_view unitNoun() const override { return unitsPerHost() > 1 ? "slot" : "node"; }
    std::string_view partNoun(PartId part) const override {
        return isUnit(part) ? unitNoun() : switchNoun();
    }
    /// A host's or a switch's name; "n5/3" for a slot.
    std::string partName(PartId part) const override;
    /// A switch stands for all the nodes below it.
    PartList unitsNamed(std::string_view target) const override;
    PartList linksNamed(std::string_view target) const override;
    std::string_view targetForms() const override {
        return "A host, a list such as n[01-04,09], or the name of a switch, block, ring or torus";
    }
    nlohmann::ordered_json layoutJson() const override;

    bool roundsNeeds() const override { return true; }
    /// As in Slurm, a need that gives its own segment is refused, and never rounded.
    RequestOrRefusal requestFor(const Need& need) const override;

    std::string_view whyNoPositions() const override {
        return "on a cluster, give nodes in place of positions";
    }
    /// "n[01-04,09]", cut short if it is long.
    std::string placeText(const Placement& placement) const override;
    nlohmann::ordered_json placementJson(const Placement& placement) const override;

    PartList cutOffBy(const PartSet& down) const override;

private:
    bool isBuiltLike(const Machine& other) const override;
    void addGroup(std::string_view noun, const std::string& name, const std::vector<int>& hosts);
    /// Nothing if there is no such host, slot, group or switch.
    std::optional<PartList> unitsCalled(const std::string& name) const;
    /// Why no segment of that many nodes can ever be placed, if so.
    std::optional<std::string> whyNoSegmentOf(int hosts) const;

    Cluster m_cluster;
    int m_segment;
    std::vector<PartGroup> m_groups;
    std::vector<int> m_groupOfHost;
    // Each name as it is spelt, and in lower case.
    std::unordered_map<std::string, int> m_hostNumbers;
    std::unordered_map<std::string, int> m_groupNumbers;
    std::unordered_map<std::string, int> m_switchNumbers;
    std::vector<int> m_volumes; ///< of the tori's placements, ascending and each once
};

/// For the allocators and views of this kind, which are given no other.
inline const ClusterMachine& asCluster(const Machine& machine) {
    return dynamic_cast<const ClusterMachine&>(machine);
}

} // namespace toroscope
