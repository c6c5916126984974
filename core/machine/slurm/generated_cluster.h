#pragma once

#include "core/machine/slurm/cluster.h"

namespace toroscope {

/// "racks:16x18" is 16 blocks of 18 nodes. "fat-tree:4,2" is the network lab's, with as many nodes
/// on each leaf as its degree. Throws InputError, with no origin.
Cluster generatedCluster(std::string_view text);

} // namespace toroscope
