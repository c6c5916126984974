#include "core/base/files.h"
#include "core/base/line_reader.h"
#include "core/base/number_ranges.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/scenario/input_files.h"
#include "core/scenario/program_settings.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/toml_values.h"
#include "core/scenario/view_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {
namespace {

/// Bare if TOML gives the same text back. Its floats are doubles, which would round a very late
/// time.
std::string asTomlValue(std::string_view text) {
    const auto integer = parseInteger(text);
    const auto number = parseNumber(text);
    const bool exact = (integer && std::to_string(*integer) == text) ||
                       (number && fmt::format("{}", *number) == text);
    return exact ? std::string(text) : asTomlString(text);
}

std::string asTomlSeconds(Time time) {
    return asTomlValue(exactSeconds(time));
}

/// From there, a route is no shorter than the absolute path, which holds anywhere.
bool isRootFolder(const std::filesystem::path& folder) {
    return folder.has_root_directory() && !folder.has_relative_path();
}

std::string pathSeenFrom(const std::filesystem::path& folder, const std::filesystem::path& file) {
    // Only the folders are resolved: a log that is a symbolic link keeps its own name.
    std::error_code unreachable;
    const auto absolute = std::filesystem::absolute(file, unreachable);
    const auto route = std::filesystem::relative(absolute.parent_path(),
                                                 folder.empty() ? "." : folder, unreachable);
    if (route.empty() || isRootFolder(folder)) return absolute.generic_string();
    const std::string path = (route / file.filename()).lexically_normal().generic_string();
    return path == kSyntheticWorkload || path == kNoWorkload ? "./" + path : path;
}

std::string folderSeenFrom(const std::filesystem::path& from, const std::filesystem::path& folder) {
    std::error_code unreachable;
    const auto absolute = std::filesystem::absolute(folder, unreachable);
    const auto route = std::filesystem::relative(
        absolute, std::filesystem::absolute(from / ".", unreachable), unreachable);
    return (route.empty() || isRootFolder(from) ? absolute : route).generic_string();
}

/// A log that has gone must not stop the user from saving their work.
std::optional<std::string> currentLogHash(const Scenario& scenario,
                                          const std::filesystem::path& log) {
    // A pipe has been read already, and to open it again would wait for ever.
    if (std::error_code missing; std::filesystem::is_fifo(log, missing)) return std::nullopt;
    try {
        LineReader reader(log);
        while (!reader.nextBlock().empty()) {
        }
        return reader.hash();
    } catch (const InputError&) {
        if (scenario.savedLog && scenario.savedLog->path == log) return scenario.savedLog->hash;
        return std::nullopt;
    }
}

std::string jobNeedsLines(const HandJob& job) {
    std::string text = tomlLine("run", asTomlSeconds(job.run));
    if (job.estimate) text += tomlLine("estimate", asTomlSeconds(*job.estimate));
    if (job.size) text += tomlLine("size", std::to_string(*job.size));
    if (job.hosts > 0) text += tomlLine("hosts", std::to_string(job.hosts));
    if (job.segment > 0) text += tomlLine("segment", std::to_string(job.segment));
    if (job.shape) text += tomlLine("shape", asTomlString(dimsText(*job.shape)));
    if (job.topology) text += tomlLine("topology", asTomlString(topologyName(*job.topology)));
    if (job.positions) text += tomlLine("positions", asTomlPositions(*job.positions));
    if (!job.user.empty()) text += tomlLine("user", asTomlValue(job.user));
    if (!job.queue.empty()) text += tomlLine("queue", asTomlValue(job.queue));
    if (job.priority != 0) text += tomlLine("priority", std::to_string(job.priority));
    return text;
}

std::string jobLines(const HandJob& job) {
    return tomlLine("id", asTomlValue(job.id)) + tomlLine("submit", asTomlSeconds(job.submit)) +
           jobNeedsLines(job);
}

std::string eventLines(const Event& event) {
    const ActionEntry& entry = entryOf(event.action);
    const auto timeText = [](Time time, const std::string& onClock) {
        return onClock.empty() ? asTomlSeconds(time) : asTomlString(onClock);
    };
    std::string text = tomlLine("at", timeText(event.at, event.atOnClock)) +
                       tomlLine("action", asTomlString(entry.name));
    if (entry.takesJob)
        return text + tomlLine("id", asTomlValue(event.job.value().id)) + jobNeedsLines(*event.job);
    if (entry.takesTarget()) text += tomlLine("target", asTomlValue(event.target));
    if (entry.takesPlace) {
        const auto* nodes = std::get_if<std::vector<PartId>>(&event.place.value());
        text += nodes != nullptr
                    ? tomlLine("nodes",
                               asTomlString(event.hosts.empty() ? nodeRanges(*nodes) : event.hosts))
                    : tomlLine("positions", asTomlPositions(std::get<Orders>(*event.place)));
    }
    if (entry.takesDuration && event.duration)
        text += tomlLine("duration", asTomlSeconds(*event.duration));
    if (entry.isPlanned && event.announced)
        text += tomlLine("announced", timeText(*event.announced, event.announcedOnClock));
    return text;
}

/// Each setting's lines of TOML; empty for one that has no value.
using WrittenSettings = std::map<std::string_view, std::string>;

template <typename Entry, typename LinesOf>
std::string tablesText(std::string_view name, const SharedList<Entry>& entries, std::size_t first,
                       LinesOf linesOf) {
    std::string text;
    for (std::size_t index = first; index < entries.size(); ++index)
        text += fmt::format("\n[[{}]]\n{}", name, linesOf(entries[index]));
    return text;
}

/// Two branches share an entry when they would write the same.
template <typename Entry, typename LinesOf>
std::size_t sharedCount(const SharedList<Entry>& top, const SharedList<Entry>& own,
                        LinesOf linesOf) {
    std::size_t count = own.sharedWith(top);
    while (count < std::min(top.size(), own.size()) && linesOf(top[count]) == linesOf(own[count]))
        ++count;
    return count;
}

std::string captionLines(const Scenario& scenario, const Scenario& inherited) {
    std::string text;
    if (scenario.title != inherited.title) text += tomlLine("title", asTomlString(scenario.title));
    if (scenario.description != inherited.description)
        text += tomlLine("description", asTomlString(scenario.description));
    return text;
}

std::string differingSettingLines(const WrittenSettings& own, const WrittenSettings& top) {
    const auto differs = [&](std::string_view name) { return own.at(name) != top.at(name); };
    std::string text;
    std::vector<std::string> unset;
    for (const Setting& setting : settingTable()) {
        const std::string& lines = own.at(setting.name);
        if (!differs(setting.name)) continue;
        if (lines.empty()) {
            unset.emplace_back(setting.name);
        } else if (!setting.displaces.empty() && !differs(setting.displaces)) {
            // Said again, or reading this setting would drop it.
            text += own.at(setting.displaces);
        }
        text += lines;
    }
    if (!unset.empty()) text += tomlLine("unset", asTomlList(unset));
    return text;
}

std::string viewTable(const Study& study) {
    std::string text;
    const std::string& name = study.branches[study.shown].name;
    if (study.branches.size() > 1 || name != Study::kFirstBranchName)
        text += tomlLine("name", asTomlString(name));
    if (study.shown > 0) text += tomlLine("place", std::to_string(study.shown + 1));
    if (study.beside) text += tomlLine("beside", asTomlString(study.branches[*study.beside].name));
    // A run may go on past the latest time that a file can state, which must not stop a save.
    if (study.at)
        text +=
            tomlLine("at", asTomlSeconds(std::clamp(*study.at, Time{}, fromSeconds(kMaxSeconds))));
    text += savedViewLines(study.view);
    return text.empty() ? text : "\n[view]\n" + text;
}

class StudyWriter {
public:
    StudyWriter(const Study& study, std::filesystem::path folder)
        : m_study(study), m_folder(std::move(folder)), m_top(written(study.scenario())) {}

    std::string text() {
        std::string text = topLevel();
        for (std::size_t index = 0; index < m_study.branches.size(); ++index)
            if (index != m_study.shown) text += branchTable(m_study.branches[index]);
        return text + viewTable(m_study);
    }

private:
    std::string topLevel() const {
        std::string text = tomlLine("format", std::to_string(kScenarioFormat)) +
                           captionLines(m_study.scenario(), {});
        std::string_view group;
        for (const Setting& setting : settingTable()) {
            if (setting.group == "Communication" && m_top.at(setting.name).empty()) continue;
            if (std::exchange(group, setting.group) != setting.group) text += '\n';
            text += m_top.at(setting.name);
        }
        return text + tablesText("job", m_study.scenario().jobs, 0, jobLines) +
               tablesText("event", m_study.scenario().events, 0, eventLines);
    }

    std::string branchTable(const Branch& branch) {
        const Scenario& top = m_study.scenario();
        const Scenario& own = branch.scenario;
        std::string text =
            "\n[[branch]]\n" + tomlLine("name", asTomlString(branch.name)) + captionLines(own, top);
        text += differingSettingLines(written(own), m_top);
        const std::size_t jobs = sharedCount(top.jobs, own.jobs, jobLines);
        const std::size_t events = sharedCount(top.events, own.events, eventLines);
        if (jobs < top.jobs.size()) text += tomlLine("shared-jobs", std::to_string(jobs));
        if (events < top.events.size()) text += tomlLine("shared-events", std::to_string(events));
        return text + tablesText("branch.job", own.jobs, jobs, jobLines) +
               tablesText("branch.event", own.events, events, eventLines);
    }

    WrittenSettings written(const Scenario& scenario) {
        WrittenSettings settings;
        for (const Setting& setting : settingTable())
            settings[setting.name] = settingLines(scenario, setting);
        return settings;
    }

    std::string settingLines(const Scenario& scenario, const Setting& setting) {
        // One that does not apply is kept if it was given: it may be a line designed by hand.
        // A default that follows other settings is left out, so that it goes on following them.
        // But every file names its network.
        const bool follows = setting.specialDefault != nullptr && setting.name != "network";
        const std::string text =
            scenario.applies(setting.name) && !follows
                ? scenario.text(setting.name)
                : std::string(scenario.settings.given(setting.name).value_or(""));
        if (text.empty()) return {};
        if (const auto log = scenario.logPath(); log && setting.name == "workload") {
            const auto [known, isNew] = m_hashes.try_emplace(*log);
            if (isNew) known->second = currentLogHash(scenario, *log);
            return tomlLine(setting.name, asTomlString(pathSeenFrom(m_folder, *log))) +
                   (known->second ? tomlLine("workload-hash", asTomlString(*known->second)) : "");
        }
        if (isFolderSetting(setting.name))
            return tomlLine(setting.name, asTomlString(folderSeenFrom(m_folder, text)));
        if (namesFile(setting, text))
            return tomlLine(setting.name, asTomlString(pathSeenFrom(m_folder, text)));
        if (setting.isSwitch()) return tomlLine(setting.name, text);
        if (setting.kind != SettingKind::Links) return tomlLine(setting.name, asTomlValue(text));
        return tomlLine(setting.name,
                        fmt::format(R"(["{}"])", fmt::join(splitAtAny(text, ", "), R"(", ")")));
    }

    const Study& m_study;
    std::filesystem::path m_folder;
    std::map<std::filesystem::path, std::optional<std::string>> m_hashes;
    WrittenSettings m_top;
};

} // namespace

std::string studyText(const Study& study, const std::filesystem::path& folder) {
    return StudyWriter(study, folder).text();
}

std::string scenarioText(const Scenario& scenario, const std::filesystem::path& folder) {
    return studyText(Study(scenario), folder);
}

void saveStudy(const Study& study, const std::filesystem::path& path) {
    if (isAnyOf(path, inputFilesOf(study)))
        throw WriteError(
            path, "that is the scenario's own log, topology, node map, list of faults or program");
    const std::string text = studyText(study, path.parent_path());
    saveTomlFile(path, text, [&] { parseScenario(text, path.string()); });
}

void saveScenario(const Scenario& scenario, const std::filesystem::path& path) {
    saveStudy(Study(scenario), path);
}

} // namespace toroscope
