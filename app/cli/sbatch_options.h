#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace toroscope::cli {

/// The user's `--sbatch` options, each sent to the job where it does what they mean.
struct SbatchOptions {
    /// Throws InputError for one that would keep the shards or the merge from running.
    explicit SbatchOptions(std::span<const std::string> words);

    std::vector<std::string> shards;
    std::vector<std::string> merge;
    std::string clusters;               ///< the shards may go to any of these
    std::optional<std::int64_t> tasks;  ///< the N of --array=1-N
    std::optional<std::int64_t> atOnce; ///< the K of --array=%K
    bool waits = false;
    bool movesLogs = false;
};

} // namespace toroscope::cli
