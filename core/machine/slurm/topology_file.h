#pragma once

#include "core/base/input_error.h"
#include "core/machine/slurm/cluster.h"

#include <filesystem>

namespace toroscope {

struct ListedTopology {
    Cluster cluster;
    Origin origin;
    bool isDefault = false;
};

/// The topologies of a topology.yaml, or that of a topology.conf. A topology.conf with lines of
/// several kinds has one for each, named "tree", "block" or "ring". Throws InputError.
std::vector<ListedTopology> readTopologies(const std::filesystem::path& path);

/// The one of that name or, for an empty name, the default. Throws InputError, with no origin for
/// a name that the file lacks.
Cluster readCluster(const std::filesystem::path& path, std::string_view name = {});

/// Whether the file is meant as a topology, by its name or how it begins. Throws InputError.
bool holdsTopology(const std::filesystem::path& path);

/// The files that it includes, however deep, as far as it can be read.
std::vector<std::filesystem::path> includedTopologyFiles(const std::filesystem::path& path);

} // namespace toroscope
