#pragma once

#include "core/lab/topology/effort.h"
#include "core/lab/topology/interconnect.h"

#include <cstdint>

namespace toroscope::topology {

/// 0 or 1 for each node. Side 0 has half of the terminals, rounded down.
using Sides = std::vector<std::uint8_t>;

/// The fewest links whose loss parts the terminals into halves lies from `low` to `high`.
struct Bisection {
    int low = 0;
    int high = 0;
    Sides witness;           ///< a cut of `high` links
    std::string_view reason; ///< what proves `low`

    bool isExact() const { return low == high; }
};

/// `maxLoad` is the greatest link load under any routing, if one is known. It sharpens `low`.
Bisection bisectionOf(const Interconnect& network, std::optional<double> maxLoad,
                      const Effort& effort);

/// The working links that join the two sides.
std::vector<int> cutLinks(const Graph& graph, const Sides& sides);

} // namespace toroscope::topology
