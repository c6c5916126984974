#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace toroscope {

enum class Network : std::uint8_t {
    Mesh,
    Torus,
    MultiTorus,
    Crossbar,
    Custom,
    Flat,
    GridMesh,
    GridTorus
};
enum class Topology : std::uint8_t { Mesh, Torus };

constexpr bool isGrid(Network network) {
    return network == Network::GridMesh || network == Network::GridTorus;
}

/// The longest side of a switched machine: a plane of units then fits one 64-bit word.
inline constexpr int kMaxSide = 8;
inline constexpr int kAxes = 3;
inline constexpr int kLinkPorts = 4;

/// Positions along one line, a bit each.
using PositionSet = std::uint8_t;
/// Links of one line, a bit for each index into Line::links.
using LinkMask = std::uint64_t;
/// The two switches of each link of a `custom` line.
using LinkEnds = std::vector<std::pair<int, int>>;

/// Positions along one line, in the order in which a partition visits them.
class Order {
public:
    Order() = default;
    Order(std::initializer_list<int> positions) {
        for (const int position : positions)
            append(position);
    }

    void append(int position) { m_positions[m_size++] = static_cast<std::uint8_t>(position); }
    int size() const { return m_size; }
    int operator[](int index) const { return m_positions[index]; }
    const std::uint8_t* begin() const { return m_positions.data(); }
    const std::uint8_t* end() const { return m_positions.data() + m_size; }
    PositionSet set() const {
        unsigned positions = 0;
        for (const int position : *this)
            positions |= 1U << position;
        return static_cast<PositionSet>(positions);
    }
    bool operator==(const Order&) const = default;
    bool operator<(const Order& other) const {
        return std::pair(m_positions, m_size) < std::pair(other.m_positions, other.m_size);
    }

private:
    std::array<std::uint8_t, kMaxSide> m_positions{};
    std::uint8_t m_size = 0;
};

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
Line makeLine(Network network, int length, const LinkEnds& custom = {});

} // namespace toroscope
