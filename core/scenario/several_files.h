#pragma once

#include "core/scenario/scenario.h"

#include <span>

namespace toroscope {

/// By its content, or by the name that Slurm gives it. Throws InputError if it cannot be read.
bool isTopologyFile(const std::filesystem::path& path);

/// A scenario, as the one file to open and the values that win over it.
struct CombinedFiles {
    std::filesystem::path file;
    std::vector<Override> overrides;
};

/// For files that are given together, in any order: a log or a scenario, and a Slurm topology. A
/// bare log on a topology is replayed if it has starts and nodes, unless `flags` ask for what only
/// a simulation heeds; or else it is simulated at its true sizes. The overrides end with `flags`,
/// among which the topology may be. There must be a file. Throws InputError.
CombinedFiles combineFiles(std::span<const std::filesystem::path> files,
                           std::span<const Override> flags = {});

} // namespace toroscope
