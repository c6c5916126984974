#pragma once

#include "core/base/input_error.h"
#include "core/machine/slurm/cluster.h"

#include <functional>
#include <span>

namespace toroscope {

inline constexpr int kMostTreeLevels = 32;

/// From the switches' children, works out their parents and levels, and the cluster's fabrics.
/// `origins` has one for each switch. Throws InputError for a cycle, or a tree that is too large.
void joinSwitches(Cluster& cluster, std::span<const Origin> origins);

/// That switch and all below it, in file order.
std::vector<int> switchesUnder(const Cluster& cluster, int top);
/// The hosts on those.
PartList hostsUnderSwitch(const Cluster& cluster, int top);
/// Every switch that has the host below it, the lowest first.
std::vector<int> switchesOverHost(const Cluster& cluster, int host);
/// The hosts from which no path of working switches leads up to a root.
PartList hostsCutOff(const Cluster& cluster, const std::function<bool(int)>& isSwitchDown);

} // namespace toroscope
