#pragma once

#include "core/base/input_error.h"
#include "core/machine/slurm/cluster.h"

#include <optional>
#include <span>
#include <unordered_map>

namespace toroscope {

inline constexpr int kMostClusterHosts = 1 << 18;
/// Switches, blocks, rings or tori.
inline constexpr int kMostClusterEntries = 1 << 16;

/// Keeps a short file from standing for endless work, by its ranges, aliases or includes.
class TopologyBudget {
public:
    /// Counts names, keys, positions or links. Throws InputError once they are too many.
    void spend(std::int64_t items, const Origin& origin);
    /// The names in a host list. Throws InputError.
    std::vector<std::string> expand(std::string_view list, const Origin& origin);

private:
    std::int64_t m_spent = 0;
};

/// A host list, and where it stands.
struct ListedNames {
    std::string text;
    Origin origin;
};

/// A box of a torus, and its hosts with x fastest.
struct TorusRegion {
    Xyz anchor{};
    Xyz sides{};
    ListedNames nodes;
};

struct ListedPlacement {
    Xyz sides{};
    Xyz seed{};
    Xyz spacing{}; ///< 0 for the shape's own side
    Origin origin;
};

/// Checks the entries of one topology, whatever they were read from, and makes its Cluster. Each
/// function throws InputError, blaming the entry at fault.
class ClusterBuilder {
public:
    ClusterBuilder(TopologyPlugin plugin, Origin origin, TopologyBudget& budget);

    /// It needs either `nodes` or `children`.
    void addSwitch(std::string name, const std::optional<ListedNames>& nodes,
                   const std::optional<ListedNames>& children, const Origin& origin);
    void addBlock(std::string name, const ListedNames& nodes, const Origin& origin);
    /// "18,36,72"
    void setBlockSizes(std::string_view sizes, const Origin& origin);
    void addRing(std::string name, const ListedNames& nodes, const Origin& origin);
    void addTorus(std::string name, const Xyz& dims, std::span<const TorusRegion> regions,
                  std::span<const ListedPlacement> placements, const Origin& origin);
    /// For a flat topology.
    void addHost(const std::string& name) { numberOf(name, m_origin); }

    Cluster finish() &&;

private:
    struct Entry {
        std::string name;
        Origin origin;
        std::vector<int> hosts; ///< numbered in order of appearance, until `finish`
        std::vector<std::string> children;
    };

    std::string_view noun() const;
    Entry& addEntry(std::string name, const Origin& origin);
    int numberOf(const std::string& host, const Origin& origin);
    /// Adds them to the latest entry.
    void addHosts(const ListedNames& nodes);
    void fillRegion(NodeTorus& torus, const TorusRegion& region);
    TorusPlacement anchored(const ListedPlacement& listed, const NodeTorus& torus);
    void numberHostsInOrder();
    void finishSwitches();
    void finishBlocks();

    Cluster m_cluster;
    Origin m_origin;
    TopologyBudget& m_budget;
    std::vector<Entry> m_entries;
    std::unordered_map<std::string, int> m_entryNumbers;
    std::unordered_map<std::string, int> m_hostNumbers;
    std::vector<int> m_entryOfHost; ///< the latest that lists it, or −1
    std::int64_t m_boxCells = 0;
};

} // namespace toroscope
