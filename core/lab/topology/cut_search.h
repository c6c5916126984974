#pragma once

#include "core/lab/topology/bisection.h"

namespace toroscope::topology {

/// Improves a bisection by Kernighan–Lin swaps until they gain nothing or it has only `floor`
/// links, and returns its links. Adds its steps to `spent`.
int refineCut(const Graph& graph, Sides& sides, int floor, double& spent,
              const std::stop_token& stop);

/// Replaces `best` with the narrowest bisection of all. False, with nothing done, for more than 20
/// terminals, or if it is more than `effort` allows.
bool tryEveryCut(const Graph& graph, Sides& best, const Effort& effort);

} // namespace toroscope::topology
