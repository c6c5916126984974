#pragma once

#include "core/machine/grid/grid.h"
#include "core/scenario/all_reduce_request.h"

#include <vector>

namespace toroscope::collective {

/// A node's data is cut into a chunk for each node, and each chunk into two halves, which can go
/// opposite ways round a ring. Half h of the chunk that node n will finish is piece 2n + h.
inline constexpr int kHalves = 2;

/// One node's copy of a piece.
struct Piece {
    std::int64_t value = 0;
    int terms = 0; ///< the nodes whose numbers are in it; 0 once it has been passed on

    bool operator==(const Piece&) const = default;
};

/// By node, and then by piece.
using Holdings = std::vector<std::vector<Piece>>;

/// A message to a neighbour.
struct Transfer {
    Hop hop;
    std::vector<int> pieces;
};

/// Transfers that are made at once, no two the same way along one link.
struct AllReduceStep {
    /// In a reduce-scatter the receiver adds a piece to its own, and in an all-gather it copies it.
    enum class Phase : std::uint8_t { ReduceScatter, AllGather };

    Phase phase;
    int axis;
    std::vector<Transfer> transfers;
    double kilobytes = 0;    ///< of the largest
    double microseconds = 0; ///< the latency, and those kilobytes at the bandwidth
};

/// A reduce-scatter along x and then y, and an all-gather along y and then x. In each row, every
/// chunk is gathered at its node from both sides at once, by the shortest way.
class AllReduce {
public:
    AllReduce(const AllReduceRequest& request, bool torus);

    const Grid& grid() const { return m_grid; }
    const std::vector<AllReduceStep>& steps() const { return m_steps; }
    int stepCount() const { return static_cast<int>(m_steps.size()); }
    /// What the first `steps` take.
    double microsecondsOf(int steps) const;
    double microseconds() const { return microsecondsOf(stepCount()); }
    /// The kilobytes that cross each directed link, in all.
    std::vector<double> linkLoads() const;
    double busiestLink() const;

    /// Digits from 1 to 9, the same in both halves of a chunk.
    Holdings exampleNumbers() const;
    /// What the nodes hold once the first `steps` have been made.
    Holdings after(int steps, Holdings holdings) const;

private:
    double kilobytesOf(const Transfer& transfer) const;

    AllReduceRequest m_request;
    Grid m_grid;
    std::vector<AllReduceStep> m_steps;
};

} // namespace toroscope::collective
