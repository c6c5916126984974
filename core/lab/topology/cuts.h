#pragma once

#include "core/lab/topology/bisection.h"
#include "core/lab/topology/interconnect.h"

namespace toroscope::topology {

// The two sides of a bisection: what no cut can beat, and the best cut that can be found.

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

/// Improves a bisection by Kernighan–Lin swaps until they gain nothing or it has only `floor`
/// links, and returns its links. Adds its steps to `spent`.
int refineCut(const Graph& graph, Sides& sides, int floor, double& spent,
              const std::stop_token& stop);

/// Replaces `best` with the narrowest bisection of all. False, with nothing done, for more than 20
/// terminals, or if it is more than `effort` allows.
bool tryEveryCut(const Graph& graph, Sides& best, const Effort& effort);

} // namespace toroscope::topology
