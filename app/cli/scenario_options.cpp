#include "app/cli/scenario_options.h"

#include "app/common/progress_line.h"
#include "app/common/setting_options.h"
#include "core/base/text.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/several_files.h"

#include <fmt/core.h>

#include <iostream>

namespace toroscope::cli {
namespace {

/// A line that the branches share may be wrong in only one of them, so a refusal says which.
Prepared prepareShownBranch(const Study& study, LogCache& logs) {
    try {
        return prepareRun(study.scenario(), logs);
    } catch (const InputError& error) {
        if (study.branches.size() == 1) throw;
        throw InputError(error.origin(),
                         fmt::format("in branch {}: {}", inQuotes(study.branches[study.shown].name),
                                     error.cause()));
    }
}

} // namespace

void OtherRunOptions::addTo(std::vector<Option>& options, ScenarioChoice& first,
                            std::string fileHelp, std::string branchHelp) {
    options.push_back(
        {"OTHER", "FILE", std::move(fileHelp), "Options", [this, &first](const std::string& text) {
             // Two topologies are two runs.
             const bool goTogether =
                 first.file && isTopologyFile(*first.file) != isTopologyFile(text);
             (goTogether ? first.secondFile : m_choice.file) = text;
         }});
    options.push_back(
        textOption(m_choice.branchFlag, "NAME",
                   std::move(branchHelp) + ": of OTHER if it is given, or else of SCENARIO.",
                   m_choice.branch));
}

std::optional<ScenarioChoice> OtherRunOptions::choice(const ScenarioChoice& first) const {
    if (!m_choice.file && !m_choice.branch) return std::nullopt;
    ScenarioChoice other = m_choice;
    if (!other.file) {
        other.file = first.file;
        other.secondFile = first.secondFile;
    }
    return other;
}

void ScenarioOptions::addTo(std::vector<Option>& options) {
    options.push_back(textOption(
        "SCENARIO", "FILE", "A scenario, a bare log or a Slurm topology file. Flags win over it.",
        m_choice.file));
    options.push_back(textOption("--branch", "NAME",
                                 "A branch of the scenario, in place of the one at its top level.",
                                 m_choice.branch));
    addSettingOptions(options, m_overrides);
    addAllowCommandOption(options, m_allowsCommand);
}

void ScenarioOptions::addTopologyTo(std::vector<Option>& options) {
    options.push_back(
        textOption("TOPOLOGY", "FILE", std::string(kTopologyHelp), m_choice.secondFile));
}

LoadedRun ScenarioOptions::load(const ScenarioChoice& given, LogCache& logs) const {
    ScenarioChoice choice = given;
    if (choice.file && choice.file->empty()) throw InputError("the scenario's file name is empty");
    const ProgressLine progress("Reading the scenario");
    std::vector<Override> overrides = m_overrides;
    takeTopologyArgument(choice.file, choice.secondFile, overrides);
    Study study = choice.file ? openScenario(*choice.file).study : Study{};
    if (choice.branch)
        study.shown =
            blaming({choice.branchFlag}, [&] { return study.indexNamed(*choice.branch); });
    // A file that the scenario names is precious even when a flag gives another in its place.
    Paths inputs = inputFilesOf(study);
    if (choice.file) inputs.push_back(*choice.file);
    Scenario& scenario = study.scenario();
    scenario.apply(overrides);
    appendPaths(inputs, inputFilesOf(study));
    scenario.programs = programHostFor(m_overrides, m_allowsCommand);
    printWarnings(scenario.idleSettingWarnings());
    const auto log = scenario.logPath();
    progress.begin(log ? "Reading " + log->filename().string() : "Getting ready");
    logs.setListener(progress.listener());
    const Prepared prepared = prepareShownBranch(study, logs);
    printWarnings(prepared.warnings);

    LoadedRun run{prepared.setup, log,
                  choice.file ? printable(choice.file->string()) : "the defaults",
                  std::move(inputs), scenario};
    if (study.branches.size() > 1)
        run.label += ", branch " + inQuotes(study.branches[study.shown].name);
    return run;
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        std::cerr << "warning: " << warning << '\n';
}

} // namespace toroscope::cli
