#include "core/base/files.h"
#include "core/base/line_reader.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/scenario/scenario_file.h"

#include <fmt/format.h>

namespace toroscope {
namespace {

std::string asTomlString(std::string_view text) {
    std::string written = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            written += {'\\', letter};
        } else if (letter == '\n') {
            written += "\\n";
        } else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') {
            written += fmt::format("\\u{:04X}", static_cast<int>(letter));
        } else {
            written += letter;
        }
    }
    return written + '"';
}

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

std::string asTomlPositions(const Orders& positions) {
    return fmt::format("[[{}], [{}], [{}]]", fmt::join(positions[0], ", "),
                       fmt::join(positions[1], ", "), fmt::join(positions[2], ", "));
}

std::string pathSeenFrom(const std::filesystem::path& folder, const std::filesystem::path& file) {
    // Only the folders are resolved: a log that is a symbolic link keeps its own name.
    std::error_code unreachable;
    const auto absolute = std::filesystem::absolute(file, unreachable);
    const auto route = std::filesystem::relative(absolute.parent_path(),
                                                 folder.empty() ? "." : folder, unreachable);
    if (route.empty()) return absolute.string();
    const std::string path = (route / file.filename()).lexically_normal().string();
    return path == kSyntheticWorkload || path == kNoWorkload ? "./" + path : path;
}

/// A log that has gone must not stop the user from saving their work.
std::optional<std::string> currentLogHash(const Scenario& scenario,
                                          const std::filesystem::path& log) {
    try {
        LineReader reader(log);
        while (reader.next()) {
        }
        return reader.hash();
    } catch (const InputError&) {
        if (scenario.savedLog && scenario.savedLog->path == log) return scenario.savedLog->hash;
        return std::nullopt;
    }
}

class ScenarioWriter {
public:
    std::string write(const Scenario& scenario, const std::filesystem::path& folder) && {
        put("format", std::to_string(kScenarioFormat));
        if (!scenario.title.empty()) put("title", asTomlString(scenario.title));
        if (!scenario.description.empty()) put("description", asTomlString(scenario.description));
        std::string_view group;
        for (const Setting& setting : settingTable()) {
            if (std::exchange(group, setting.group) != setting.group) m_text += '\n';
            putSetting(scenario, setting, folder);
        }
        for (const HandJob& job : scenario.jobs) {
            m_text += "\n[[job]]\n";
            put("id", asTomlValue(job.id));
            put("submit", asTomlSeconds(job.submit));
            putNeeds(job);
        }
        for (const Event& event : scenario.events)
            putEvent(event);
        if (!scenario.keptTables.empty()) m_text += '\n' + scenario.keptTables + '\n';
        return std::move(m_text);
    }

private:
    void put(std::string_view key, std::string_view value) {
        m_text += fmt::format("{} = {}\n", key, value);
    }

    void putSetting(const Scenario& scenario, const Setting& setting,
                    const std::filesystem::path& folder) {
        // One that does not apply is kept if it was given: it may be a line designed by hand.
        const std::string text =
            scenario.applies(setting.name)
                ? scenario.text(setting.name)
                : std::string(scenario.settings.given(setting.name).value_or(""));
        if (text.empty()) return;
        if (const auto log = scenario.logPath(); log && setting.name == "workload") {
            put(setting.name, asTomlString(pathSeenFrom(folder, *log)));
            if (const auto hash = currentLogHash(scenario, *log))
                put("workload-hash", asTomlString(*hash));
        } else if (setting.kind == SettingKind::Links) {
            put(setting.name,
                fmt::format(R"(["{}"])", fmt::join(splitAtAny(text, ", "), R"(", ")")));
        } else {
            put(setting.name, asTomlValue(text));
        }
    }

    void putNeeds(const HandJob& job) {
        put("run", asTomlSeconds(job.run));
        if (job.estimate) put("estimate", asTomlSeconds(*job.estimate));
        if (job.size) put("size", std::to_string(*job.size));
        if (job.shape) put("shape", asTomlString(dimsText(*job.shape)));
        if (job.topology) put("topology", asTomlString(topologyName(*job.topology)));
        if (job.positions) put("positions", asTomlPositions(*job.positions));
    }

    void putEvent(const Event& event) {
        const ActionEntry& entry = entryOf(event.action);
        m_text += "\n[[event]]\n";
        put("at", asTomlSeconds(event.at));
        put("action", asTomlString(entry.name));
        if (entry.takesTarget) put("target", asTomlValue(event.target));
        if (entry.takesPositions) put("positions", asTomlPositions(event.positions.value()));
        if (entry.takesJob) {
            put("id", asTomlValue(event.job.value().id));
            putNeeds(*event.job);
        }
    }

    std::string m_text;
};

} // namespace

std::string scenarioText(const Scenario& scenario, const std::filesystem::path& folder) {
    return ScenarioWriter().write(scenario, folder);
}

void saveScenario(const Scenario& scenario, const std::filesystem::path& path) {
    if (const auto log = scenario.logPath(); log && isSameFile(*log, path))
        throw InputError({path.string()}, "cannot be saved: that is the scenario's own log");
    const std::string text = scenarioText(scenario, path.parent_path());
    try {
        // TOML cannot hold everything, such as a file name that is not UTF-8.
        parseScenario(text, path.string());
    } catch (const InputError& error) {
        throw InputError({path.string()},
                         "cannot be saved, since it would not open again: " + error.cause());
    }
    writeAtomically(path, text);
}

} // namespace toroscope
