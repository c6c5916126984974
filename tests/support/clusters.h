#pragma once

#include "core/base/random.h"
#include "core/machine/machine.h"
#include "core/machine/slurm/cluster.h"

namespace toroscope::test {

/// From the text of a topology file.
Cluster clusterOf(std::string_view text, std::string_view name = {});
MachinePtr machineFor(Cluster cluster, int slots = 1, int segment = 0);
/// Small and uneven, with hosts out of order: short and empty blocks, lopsided trees with perhaps
/// several roots, and tori with holes, seeds and spacings.
Cluster randomCluster(TopologyPlugin plugin, Random& random);
/// Consecutive seeds go through every plug-in.
MachinePtr randomClusterMachine(int seed);

} // namespace toroscope::test
