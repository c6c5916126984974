#pragma once

#include "core/lab/topology/effort.h"
#include "core/lab/topology/interconnect.h"

namespace toroscope::topology {

/// By link: the units that cross it in each direction when every ordered pair of terminals sends
/// one, split evenly over all their shortest paths. Empty if that is more than `effort` allows.
std::optional<std::vector<double>> evenSplitLoads(const Interconnect& network, Effort& effort);

} // namespace toroscope::topology
