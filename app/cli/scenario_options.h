#pragma once

#include "app/cli/command.h"
#include "core/scenario/input_files.h"
#include "core/scenario/prepare.h"

namespace toroscope::cli {

/// Which scenario: a branch of a file. Either may be left to its default.
struct ScenarioChoice {
    std::optional<std::filesystem::path> file;
    std::optional<std::string> branch;
    std::string branchFlag = "--branch";
    std::optional<std::filesystem::path> secondFile; ///< one of the two is a topology
};

/// `[OTHER] [--against NAME]`: a second run, to set against the scenario.
class OtherRunOptions {
public:
    /// The options refer to this object.
    /// A topology in the place of either file goes to `first`, as its second file.
    void addTo(std::vector<Option>& options, ScenarioChoice& first, std::string fileHelp,
               std::string branchHelp);
    /// Empty if neither was given. With no file of its own, it is a branch of `first`'s.
    std::optional<ScenarioChoice> choice(const ScenarioChoice& first) const;

private:
    ScenarioChoice m_choice{.branchFlag = "--against"};
};

struct LoadedRun {
    RunSetupPtr setup;
    std::optional<std::filesystem::path> log;
    std::string label; ///< the file, and the branch if it has several
    Paths inputs;      ///< no output may replace these
    Scenario scenario;
};

/// `[SCENARIO] [--branch NAME] [--KEY VALUE]...`, for every subcommand that runs one.
class ScenarioOptions {
public:
    /// The options refer to this object.
    void addTo(std::vector<Option>& options);
    /// For a command with no OTHER: `[TOPOLOGY]`, which may also come first.
    void addTopologyTo(std::vector<Option>& options);
    const ScenarioChoice& choice() const { return m_choice; }
    ScenarioChoice& choice() { return m_choice; }

    /// Applies the flags and prepares the run, printing any warnings.
    LoadedRun load(const ScenarioChoice& choice, LogCache& logs) const;

private:
    ScenarioChoice m_choice;
    std::vector<Override> m_overrides;
    bool m_allowsCommand = false;
};

/// To standard error.
void printWarnings(const std::vector<std::string>& warnings);

} // namespace toroscope::cli
