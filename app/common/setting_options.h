#pragma once

#include "app/common/command.h"
#include "core/engine/run_setup.h"
#include "core/scenario/scenario.h"

namespace toroscope::cli {

/// A flag for each setting. They add what they are given to `overrides`, which must outlive them.
void addSettingOptions(std::vector<Option>& options, std::vector<Override>& overrides);

/// `--allow-command`. `allowed` must outlive the option.
void addAllowCommandOption(std::vector<Option>& options, bool& allowed);

/// For a command line: it runs the command among `flags`, and with `allowed` those of files too.
/// Their standard error goes to ours.
std::shared_ptr<ProgramHost> programHostFor(std::span<const Override> flags, bool allowed);

/// What `--at` was given: seconds, or a time on the run's own clock. Throws InputError.
Time timeOnClock(const RunSetup& setup, const std::string& text);

inline constexpr std::string_view kTopologyHelp =
    "A Slurm topology file, before or after SCENARIO. A log with starts and nodes is replayed on "
    "it.";

/// Makes `file` the one to open, and adds to `flags` what follows from a topology among the files
/// or the flags. Throws InputError.
void takeTopologyArgument(std::optional<std::filesystem::path>& file,
                          const std::optional<std::filesystem::path>& secondFile,
                          std::vector<Override>& flags);

} // namespace toroscope::cli
