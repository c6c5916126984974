#pragma once

#include "core/machine/parts.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace toroscope {

// A Slurm cluster, as its topology file describes it. Every number of a node here is a host's: its
// place in Cluster::hosts. That is also its unit, unless nodes have slots.

enum class TopologyPlugin : std::uint8_t { Flat, Tree, Block, Ring, Torus3d };

/// As in topology.yaml, and in the order of TopologyPlugin.
inline constexpr std::array<std::string_view, 5> kTopologyPluginNames{"flat", "tree", "block",
                                                                      "ring", "torus3d"};

/// A leaf has hosts, and any other switch has children.
struct TreeSwitch {
    std::string name;
    std::vector<int> children; ///< indexes into Cluster::switches
    std::vector<int> parents;  ///< likewise, in file order; none for a root
    PartList hosts;            ///< a host may be on several leaves
    int level = 0;             ///< 0 for a leaf; else one above its highest child

    bool operator==(const TreeSwitch&) const = default;
};

/// All that lies under one root, as a true tree: a switch with several parents there hangs from the
/// first in the file, and a host on several leaves from the first.
struct SwitchFabric {
    struct Member {
        int index = 0;   ///< into Cluster::switches
        int parent = -1; ///< into `members`; −1 for the root
        int depth = 0;   ///< hops from the root
        PartList hosts;  ///< of a leaf

        bool operator==(const Member&) const = default;
    };

    std::vector<Member> members; ///< the root first, and every switch before its children
    std::vector<int> leaves;     ///< into `members`, in file order
    PartList hosts;

    bool operator==(const SwitchFabric&) const = default;
};

/// Usually a rack. It may be short, or empty.
struct NodeBlock {
    std::string name;
    PartList hosts;

    bool operator==(const NodeBlock&) const = default;
};

struct NodeRing {
    std::string name;
    std::vector<int> hosts; ///< in order; the last is next to the first

    bool operator==(const NodeRing&) const = default;
};

/// Along x, y and z.
using Xyz = std::array<int, 3>;

/// A shape of box that a job may have, and where its lowest corner may be. A box may wrap.
struct TorusPlacement {
    Xyz sides{};
    std::array<std::vector<int>, 3> anchors; ///< along each axis, in the order of the scan

    int volume() const { return sides[0] * sides[1] * sides[2]; }
    bool operator==(const TorusPlacement&) const = default;
};

struct NodeTorus {
    static constexpr int kNoHost = -1;

    std::string name;
    Xyz dims{};
    std::vector<int> cells; ///< the host at each position, x fastest; kNoHost outside its regions
    std::vector<TorusPlacement> placements; ///< by volume, and then in file order

    int cellAt(const Xyz& at) const { return at[0] + dims[0] * (at[1] + dims[1] * at[2]); }
    Xyz positionOf(int cell) const {
        return {cell % dims[0], cell / dims[0] % dims[1], cell / dims[0] / dims[1]};
    }
    bool operator==(const NodeTorus&) const = default;
};

/// Only the lists of its own plug-in are filled. Each is in file order.
struct Cluster {
    std::string name; ///< of the topology in a YAML file; else empty
    TopologyPlugin plugin = TopologyPlugin::Flat;
    std::vector<std::string> hosts; ///< in natural order, so "lowest" means the lowest number

    std::vector<TreeSwitch> switches;
    /// The highest root first, and the later of two as high. Of roots that have the same leaves,
    /// only the first in that order is here. Most trees have one.
    std::vector<SwitchFabric> fabrics;

    std::vector<NodeBlock> blocks;
    int baseBlockSize = 0;
    std::vector<int> blockLevels; ///< ascending from 0. Level L joins aligned runs of 2^L blocks

    std::vector<NodeRing> rings;
    std::vector<NodeTorus> tori;

    bool operator==(const Cluster&) const = default;
};

} // namespace toroscope
