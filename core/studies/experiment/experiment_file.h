#pragma once

#include "core/studies/experiment/experiment.h"

#include <filesystem>
#include <functional>

// Everything here throws InputError.

namespace toroscope::sweep {

inline constexpr int kExperimentFormat = 1;
/// How many replicates `within` may take when no limit is given.
inline constexpr int kUsualReplicateLimit = 100;

/// Whether it is a TOML file that varies something, and so no plain scenario.
bool holdsExperiment(const std::filesystem::path& path);
/// Whether saving its experiment back onto it would drop comments, or the name of a base scenario.
bool losesBySaving(const std::filesystem::path& path);
Experiment openExperiment(const std::filesystem::path& path);
/// Messages call the text `displayName`. Paths are taken from `folder`.
Experiment parseExperiment(std::string_view toml, const std::string& displayName,
                           const std::filesystem::path& folder = {});

/// How a file that the experiment names is to be written.
using PathWriter = std::function<std::string(const std::filesystem::path&)>;
/// Defaults are left out, since they may follow a setting that is varied.
std::string experimentText(const Experiment& experiment, const PathWriter& pathText);
/// With absolute paths, so that it means the same wherever it is kept.
std::string experimentText(const Experiment& experiment);
/// With paths from `folder`, so that it moves with its files.
std::string experimentTextIn(const Experiment& experiment, const std::filesystem::path& folder);
/// A save that fails leaves the old file whole. It never replaces one of the experiment's inputs.
void saveExperiment(const Experiment& experiment, const std::filesystem::path& path);

struct ReadyExperiment {
    std::string name; ///< its file's, less the number in front and the extension
    Experiment experiment;
};

/// The files of resources/experiments, in order.
std::vector<ReadyExperiment> readyExperiments();
Experiment readyExperiment(std::string_view name);

} // namespace toroscope::sweep
