#include "core/base/line_reader.h"
#include "core/base/table/cells.h"
#include "core/base/text.h"
#include "core/machine/slurm/topology_file.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/toml_values.h"
#include "core/workload/log_file.h"

namespace toroscope {
namespace {

/// An extension that we know settles it, so that a damaged file gets the message of its own kind.
bool holdsScenario(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".toml") return true;
    // A pipe can be read only once.
    std::error_code missing;
    if (std::filesystem::is_fifo(path, missing)) return true;
    LineReader reader(path);
    // JSON may be one long line, and the lines of some logs start as a setting does.
    const LogFormat format = roughFormatOf(reader, {});
    if (extension == ".swf" || extension == ".csv" || extension == ".tsv" ||
        (format != LogFormat::Table && format != LogFormat::Swf))
        return false;
    while (const auto line = reader.next()) {
        const std::string_view text = trimmed(*line);
        if (text.empty() || text.starts_with('#')) continue;
        if (statedSeparator(text)) return false;
        const auto key = text.substr(0, text.find('='));
        return text.starts_with('[') ||
               (key != text && key.find_first_of(";,|") == std::string_view::npos &&
                splitAtAny(key, " \t").size() == 1);
    }
    return false;
}

std::string readScenarioText(const std::filesystem::path& path) {
    std::string text = readTomlFile(path, "a scenario");
    std::error_code missing;
    if (std::filesystem::is_fifo(path, missing) && text.find('=') == std::string::npos)
        throw InputError({path.string()}, "a pipe is read as a scenario; give a log in a pipe as "
                                          "--workload");
    return text;
}

} // namespace

OpenedScenario openScenario(const std::filesystem::path& path) {
    if (std::error_code missing; lowerCase(path.extension().string()) != ".toml" &&
                                 std::filesystem::is_regular_file(path, missing) &&
                                 holdsTopology(path)) {
        // Like a scenario with comments, it must not be saved over.
        OpenedScenario opened{.hasComments = true};
        opened.scenario.settings.set("topology-file", path.string(), {path.string()});
        opened.study = Study(opened.scenario);
        return opened;
    }
    if (holdsScenario(path))
        return parseScenario(readScenarioText(path), path.string(), path.parent_path());
    OpenedScenario opened{.isBareLog = true};
    Settings& settings = opened.scenario.settings;
    settings.set("workload", path.string(), {path.string()});
    // A log may happen to be called "synthetic".
    if (!opened.scenario.logPath())
        settings.set("workload", ("." / path).string(), {path.string()});
    opened.study = Study(opened.scenario);
    return opened;
}

} // namespace toroscope
