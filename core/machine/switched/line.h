#pragma once

#include "core/machine/positions.h"

namespace toroscope {

/// How the switches of a line are linked.
enum class Cabling : std::uint8_t { Mesh, Torus, MultiTorus, Crossbar, Custom };

inline constexpr int kLinkPorts = 4;

/// Links of one line, a bit for each index into Line::links.
using LinkMask = std::uint64_t;
/// The two switches of each link of a `custom` line.
using LinkEnds = std::vector<std::pair<int, int>>;

/// How many paths join a side of that many units.
constexpr int pathCount(int side, Topology topology) {
    return topology == Topology::Torus && side > 1 ? side : side - 1;
}

struct LineLink {
    int low;
    int high;
    int copy; ///< 0 for the first link between two switches, 1 for the one named "b", ...

    int otherEnd(int position) const { return position == low ? high : low; }
    bool touches(int position) const { return position == low || position == high; }
    bool operator==(const LineLink&) const = default;
};

/// The cabling that every line of one dimension has.
struct Line {
    int length = 1;
    std::vector<LineLink> links; ///< sorted by their ends
    Order ring;         ///< the folded ring 0,2,4,6,7,5,3,1 where it is cabled, else 0,1,2,...
    bool ideal = false; ///< a crossbar: no port limit, and its links never fail
    std::array<LinkMask, kMaxSide> linksBySwitch{};

    /// Indexes of the links at a switch; a link's place here is its port number.
    std::vector<int> linksAt(int position) const;
    bool operator==(const Line&) const = default;
};

/// Links beyond `length` are dropped from `custom`. Throws InputError past the port limit.
Line makeLine(Cabling cabling, int length, const LinkEnds& custom = {});

} // namespace toroscope
