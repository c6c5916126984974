#pragma once

#include "core/lab/topology/interconnect.h"

namespace toroscope::topology {

/// No bisection has fewer links than this.
struct CutBound {
    int links = 0;
    std::string_view reason;
};

/// The best of the bounds that cost little. `maxLoad` is as for `bisectionOf`.
CutBound lowestPossibleCut(const Interconnect& network, std::optional<double> maxLoad);

/// The spectral bound for a graph with no symmetry, where it lies from `low` to `high`. It is `low`
/// for a graph with pure switches or more than a few hundred nodes.
CutBound spectralBound(const Graph& graph, int low, int high);

} // namespace toroscope::topology
