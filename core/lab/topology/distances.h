#pragma once

#include "core/lab/topology/effort.h"
#include "core/lab/topology/interconnect.h"

#include <cstdint>

namespace toroscope::topology {

struct Distances {
    int diameter = 0;
    std::int64_t sum = 0;   ///< of hops, over `pairs`
    std::int64_t pairs = 0; ///< ordered pairs of distinct terminals

    double mean() const { return static_cast<double>(sum) / static_cast<double>(pairs); }
    bool operator==(const Distances&) const = default;
};

/// Exact. The terminals must be connected. Empty if it is more than `effort` allows.
std::optional<Distances> distancesOf(const Interconnect& network, Effort& effort);

/// How many terminals lie at each number of hops, given the `hopsFrom` one node.
std::vector<int> shellSizes(const Graph& graph, std::span<const int> hops);

} // namespace toroscope::topology
