#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

// How scenarios, the allocator protocol and placements say where a job is on a machine of lines.

namespace toroscope {

enum class Topology : std::uint8_t {
    Mesh,
    Torus,
    Twisted, ///< a torus whose short dimensions wrap round half way along the long ones
};

/// The longest side of a switched machine: a plane of units then fits one 64-bit word.
inline constexpr int kMaxSide = 8;
inline constexpr int kAxes = 3;

/// Positions along one line, a bit each.
using PositionSet = std::uint8_t;
/// A partition's positions along x, y and z.
using PositionSets = std::array<PositionSet, kAxes>;
/// A shape turned one way: its sides along x, y and z.
using Sides = std::array<int, kAxes>;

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

/// The positions of a partition along x, y and z, each in visiting order.
using Orders = std::array<Order, kAxes>;

inline PositionSets setsOf(const Orders& orders) {
    return {orders[0].set(), orders[1].set(), orders[2].set()};
}

constexpr int volumeOf(const PositionSets& sets) {
    return std::popcount(sets[0]) * std::popcount(sets[1]) * std::popcount(sets[2]);
}

/// "x 0-2, y 0 1 5, z 3"
std::string positionsText(const PositionSets& sets);
/// "3×2×1"
std::string sidesText(const Sides& sides);

} // namespace toroscope
