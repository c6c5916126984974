#pragma once

#include "core/scenario/study.h"

// Everything here throws InputError.

namespace toroscope {

inline constexpr int kScenarioFormat = 1;

struct OpenedScenario {
    Scenario scenario; ///< the top level of the file, which is the branch that the study shows
    Study study;
    bool isBareLog = false;   ///< the file is a log, and the scenario sets only `workload`
    bool hasComments = false; ///< saving over the file would lose them
};

/// Opens a scenario or a bare log. No log is read until the run is prepared.
OpenedScenario openScenario(const std::filesystem::path& path);

/// Messages call the text `displayName`. A log's path is taken from `folder`.
OpenedScenario parseScenario(std::string_view toml, const std::string& displayName,
                             const std::filesystem::path& folder = {});

/// The TOML of a file in `folder`, with the defaults written out. Reads each log, for its hash.
std::string studyText(const Study& study, const std::filesystem::path& folder);
std::string scenarioText(const Scenario& scenario, const std::filesystem::path& folder);

/// A save that fails leaves the old file whole.
void saveStudy(const Study& study, const std::filesystem::path& path);
void saveScenario(const Scenario& scenario, const std::filesystem::path& path);

} // namespace toroscope
