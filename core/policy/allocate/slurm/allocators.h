#pragma once

#include "core/policy/allocate/registry.h"

namespace toroscope {

// For a ClusterMachine.

/// The nodes that Slurm would choose, by the rules of the cluster's topology.
AllocatorPtr makeSlurmAllocator(const AllocatorContext& context);
/// The lowest free nodes, whatever the topology.
AllocatorPtr makeAnyNodes(const AllocatorContext& context);

} // namespace toroscope
