#pragma once

#include "core/lab/topology/distances.h"

// The topology figures by their definitions, with no symmetry and no cleverness.

namespace toroscope::test {

/// One search from each of the first `sources` terminals, or from all.
topology::Distances plainDistances(const topology::Graph& graph, int sources = -1);
/// By link, from `a` to `b`: walks every shortest path of every pair.
std::vector<double> plainLinkLoads(const topology::Graph& graph);
/// Tries every side for every node, pure switches too.
int plainBisection(const topology::Graph& graph);

} // namespace toroscope::test
