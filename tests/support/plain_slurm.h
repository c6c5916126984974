#pragma once

#include "core/machine/slurm/cluster.h"

#include <set>

namespace toroscope::test {

/// Slurm's rules word for word, for a tree in which nothing has two parents. Empty for a refusal.
std::set<int> plainSlurmChoice(const Cluster& cluster, std::set<int> free, int size, int segment);

} // namespace toroscope::test
