#include "core/scenario/input_files.h"

#include "core/machine/slurm/topology_file.h"
#include "core/scenario/program_files.h"
#include "core/scenario/program_settings.h"

#include <algorithm>

namespace toroscope {

bool namesFile(const Setting& setting, std::string_view value) {
    return setting.kind == SettingKind::Path && !value.empty() &&
           std::ranges::count(setting.choices, value, &SettingChoice::name) == 0;
}

void InputFiles::add(std::string_view setting, std::string_view value) {
    if (isCommandSetting(setting)) {
        m_commands.emplace(value);
    } else if (isFolderSetting(setting)) {
        m_folders.emplace(value);
    } else if (namesFile(settingNamed(setting), value)) {
        m_files.emplace(value);
        if (setting == "topology-file")
            for (std::filesystem::path& included : includedTopologyFiles(value))
                m_files.insert(std::move(included));
    }
}

void InputFiles::add(const Scenario& scenario) {
    for (const Setting& setting : settingTable())
        if (const auto value = scenario.settings.given(setting.name)) add(setting.name, *value);
    // An experiment may vary a command that its base does not have.
    for (const ProgramSettings& program : kProgramSettings)
        if (!scenario.settings.isSet(program.folder)) m_folders.emplace(".");
}

Paths InputFiles::paths() const {
    std::set<std::filesystem::path> all = m_files;
    for (const std::string& command : m_commands)
        for (const std::filesystem::path& folder : m_folders)
            for (const ProgramFile& file : programFiles(command, folder))
                all.insert(file.path);
    return {all.begin(), all.end()};
}

Paths inputFilesOf(const Study& study) {
    Paths paths;
    for (const Branch& branch : study.branches) {
        InputFiles files;
        files.add(branch.scenario);
        appendPaths(paths, files.paths());
    }
    return paths;
}

} // namespace toroscope
