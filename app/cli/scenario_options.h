#pragma once

#include "app/cli/command.h"
#include "core/scenario/scenario.h"

namespace toroscope::cli {

/// `[SCENARIO] [--KEY VALUE]...`, for every subcommand that runs one.
class ScenarioOptions {
public:
    /// The options refer to this object.
    void addTo(std::vector<Option>& options);
    /// The file with the flags applied, after warning of settings that do nothing.
    Scenario load() const;
    /// The files that `scenario` comes from, which no output may replace.
    std::vector<std::filesystem::path> inputsOf(const Scenario& scenario) const;

private:
    std::optional<std::filesystem::path> m_file;
    std::vector<Override> m_overrides;
};

/// To standard error.
void printWarnings(const std::vector<std::string>& warnings);

} // namespace toroscope::cli
