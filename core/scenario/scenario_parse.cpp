#include "core/base/node_list.h"
#include "core/base/text.h"
#include "core/scenario/event_clock.h"
#include "core/scenario/input_files.h"
#include "core/scenario/part_targets.h"
#include "core/scenario/program_settings.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/study_section.h"
#include "core/scenario/toml_values.h"
#include "core/scenario/values.h"
#include "core/scenario/view_table.h"
#include "core/workload/owner.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

namespace toroscope {
namespace {

std::string tomlName(std::string_view key, const toml::node& node) {
    std::string name = tomlScalarText(key, node);
    if (name.empty()) throw InputError(fmt::format("{} is empty", key));
    return name;
}

std::string tomlParts(std::string_view key, const toml::node& node) {
    std::string names = tomlListText(key, node, "; ");
    if (names.empty()) throw InputError(fmt::format("{} is empty", key));
    return names;
}

Time tomlSeconds(std::string_view key, const toml::node& node) {
    return secondsFrom(key, tomlScalarText(key, node));
}

int tomlCount(std::string_view key, const toml::node& node) {
    constexpr SettingRange kCounts{1, std::numeric_limits<int>::max()};
    return static_cast<int>(integerFrom(key, tomlScalarText(key, node), kCounts));
}

Dims tomlSides(std::string_view key, const toml::node& node) {
    return sidesFrom(key, tomlListText(key, node, "x"));
}

Topology tomlTopology(std::string_view key, const toml::node& node) {
    const std::string name = lowerCase(tomlScalarText(key, node));
    if (name == "mesh") return Topology::Mesh;
    if (name == "torus") return Topology::Torus;
    if (name == "twisted") return Topology::Twisted;
    throw InputError(unknownName(key, name, KeyNames{"mesh", "torus", "twisted"}));
}

std::int64_t tomlPriority(std::string_view key, const toml::node& node) {
    constexpr auto kMost = static_cast<double>(kMaxPriority);
    return integerFrom(key, tomlScalarText(key, node), {-kMost, kMost});
}

const ActionEntry* tomlAction(std::string_view key, const toml::node& node) {
    return &actionNamed(lowerCase(tomlScalarText(key, node)));
}

KeyNames withJobKeys(KeyNames keys) {
    keys.insert(keys.end(), {"id", "run", "estimate", "size", "shape", "topology", "positions",
                             "user", "queue", "priority", "hosts", "segment"});
    return keys;
}

HandJob readHandJob(const TomlSection& section, const std::string& defaultId, Time submit) {
    HandJob job;
    job.id = section.find("id", tomlName).value_or(defaultId);
    job.submit = submit;
    job.run = section.require("run", tomlSeconds);
    job.estimate = section.find("estimate", tomlSeconds);
    job.size = section.find("size", tomlCount);
    job.shape = section.find("shape", tomlSides);
    job.topology = section.find("topology", tomlTopology);
    job.positions = section.find("positions", tomlPositions);
    job.user = section.find("user", tomlName).value_or("");
    job.queue = section.find("queue", tomlName).value_or("");
    job.priority = section.find("priority", tomlPriority).value_or(0);
    job.hosts = section.find("hosts", tomlCount).value_or(0);
    job.segment = section.find("segment", tomlCount).value_or(0);
    job.origin = section.origin();
    job.check();
    return job;
}

std::vector<PartId> tomlNodes(std::string_view key, const toml::node& node) {
    return nodesFrom(key, tomlListText(key, node, " "));
}

/// Empty unless they are given by name.
std::string tomlHostList(std::string_view key, const toml::node& node) {
    std::string text = tomlListText(key, node, ",");
    return looksLikeHost(text) && hostNameCount(text) > 0 ? text : "";
}

void readEventPlace(const TomlSection& section, Event& event) {
    const auto positions = section.find("positions", tomlPositions);
    event.hosts = section.find("nodes", tomlHostList).value_or("");
    auto nodes = event.hosts.empty() ? section.find("nodes", tomlNodes) : std::vector<PartId>();
    if (positions.has_value() == nodes.has_value())
        throw InputError(section.origin(), R"(this event needs either "positions" or "nodes")");
    event.place = positions ? HandPlace(*positions) : HandPlace(std::move(*nodes));
}

} // namespace

HandJob readJobTable(const TomlSection& section, std::size_t number) {
    section.allowOnly(withJobKeys({"submit"}));
    return readHandJob(section, std::to_string(number),
                       section.find("submit", tomlSeconds).value_or(Time{}));
}

Event readEventTable(const TomlSection& section, std::size_t number) {
    KeyNames keys{"at", "action"};
    // A misspelt "action" is best reported as that, not as a missing one.
    if (!section.find("action", tomlAction))
        section.allowOnly(withJobKeys({"at", "action", "target", "duration", "announced"}));
    const ActionEntry& entry = *section.require("action", tomlAction);
    if (entry.takesTarget()) keys.emplace_back("target");
    if (entry.takesPlace) keys.insert(keys.end(), {"positions", "nodes"});
    if (entry.takesDuration) keys.emplace_back("duration");
    if (entry.isPlanned) keys.emplace_back("announced");
    section.allowOnly(entry.takesJob ? withJobKeys(keys) : keys);

    Event event;
    const auto readTime = [&](std::string_view key, Time& time, std::string& onClock) {
        const std::string text = section.require(key, tomlScalarText);
        blaming(section.originOf(key), [&] { readEventTime(key, text, time, onClock); });
    };
    readTime("at", event.at, event.atOnClock);
    if (section.find("announced", tomlItself))
        readTime("announced", event.announced.emplace(), event.announcedOnClock);
    event.action = entry.action;
    event.origin = section.origin();
    if (entry.takesJob) event.job = readHandJob(section, fmt::format("event-{}", number), event.at);
    if (entry.takesTarget())
        event.target = section.require("target", actsOnParts(entry.action) ? tomlParts : tomlName);
    if (entry.takesPlace) readEventPlace(section, event);
    event.duration = entry.isPlanned ? section.require("duration", tomlSeconds)
                                     : section.find("duration", tomlSeconds);
    return event;
}

namespace {

KeyNames withScenarioKeys(const KeyNames& own) {
    KeyNames keys = settingNames();
    keys.insert(keys.end(), {"title", "description", "workload-hash", "job", "event"});
    keys.insert(keys.end(), own.begin(), own.end());
    return keys;
}

std::vector<Override> readSettings(const TomlSection& section,
                                   const std::filesystem::path& folder) {
    std::vector<Override> values;
    for (const Setting& setting : settingTable()) {
        auto text = section.find(setting.name, tomlSettingText);
        if (!text) continue;
        if (namesFile(setting, *text)) text = (folder / *text).string();
        values.push_back({std::string(setting.name), *text, section.originOf(setting.name)});
    }
    // A file's command runs in the file's folder, unless it names another.
    for (const ProgramSettings& program : kProgramSettings)
        if (const auto command = std::ranges::find(values, program.command, &Override::name);
            command != values.end() &&
            std::ranges::count(values, program.folder, &Override::name) == 0)
            values.push_back(
                {std::string(program.folder), (folder / ".").string(), command->origin});
    return values;
}

/// Lays the top level or a branch over `scenario`: its settings win, and its jobs and events
/// follow.
void readOnto(Scenario& scenario, const TomlSection& section, const std::filesystem::path& folder) {
    scenario.title = section.find("title", tomlScalarText).value_or(scenario.title);
    scenario.description =
        section.find("description", tomlScalarText).value_or(scenario.description);
    for (const TomlSection& job : section.tables("job"))
        scenario.jobs.push_back(readJobTable(job, scenario.jobs.size() + 1));
    for (const TomlSection& event : section.tables("event"))
        scenario.events.push_back(readEventTable(event, scenario.events.size() + 1));
    scenario.apply(readSettings(section, folder));

    const auto log = scenario.logPath();
    if (scenario.savedLog && scenario.savedLog->path != log) scenario.savedLog.reset();
    if (const auto hash = section.find("workload-hash", tomlScalarText); log && hash)
        scenario.savedLog = SavedLog{*log, *hash, section.originOf("workload-hash")};
}

std::string tomlNameList(std::string_view key, const toml::node& node) {
    return tomlListText(key, node, ",");
}

std::optional<std::size_t> readCount(const TomlSection& section, std::string_view key,
                                     std::size_t least, std::size_t most) {
    const auto text = section.find(key, tomlScalarText);
    if (!text) return std::nullopt;
    return blaming(section.originOf(key), [&] {
        return integerFrom(key, *text, {static_cast<double>(least), static_cast<double>(most)});
    });
}

Branch readBranch(const TomlSection& section, const Scenario& top,
                  const std::filesystem::path& folder) {
    section.allowOnly(withScenarioKeys({"name", "unset", "shared-jobs", "shared-events"}));
    Branch branch{section.require("name", tomlName), top};
    Scenario& scenario = branch.scenario;
    if (const auto shared = readCount(section, "shared-jobs", 0, top.jobs.size()))
        scenario.jobs.keepFirst(*shared);
    if (const auto shared = readCount(section, "shared-events", 0, top.events.size()))
        scenario.events.keepFirst(*shared);
    if (const auto names = section.find("unset", tomlNameList))
        for (const std::string_view name : splitAtAny(*names, ", "))
            blaming(section.originOf("unset"), [&] { scenario.settings.unset(name); });
    readOnto(scenario, section, folder);
    return branch;
}

/// Moves the top level, which was read first, to its place among the branches.
void arrangeStudy(Study& study, const TomlSection& view) {
    study.shown = readCount(view, "place", 1, study.branches.size()).value_or(1) - 1;
    const auto first = study.branches.begin();
    std::rotate(first, first + 1, first + static_cast<std::ptrdiff_t>(study.shown) + 1);
    study.at = view.find("at", tomlSeconds);
    study.view = readSavedView(view);
    if (const auto name = view.find("beside", tomlName)) {
        study.beside = blaming(view.originOf("beside"), [&] { return study.indexNamed(*name); });
        if (study.beside == study.shown)
            throw InputError(view.originOf("beside"), "a branch cannot be shown beside itself");
    }
}

} // namespace

Study readStudySection(const TomlSection& top, const std::optional<TomlSection>& view,
                       const std::filesystem::path& folder) {
    // First, since a newer file may have keys that this version does not know.
    checkFormat(top, kScenarioFormat);
    top.allowOnly(withScenarioKeys({"format", "branch", "view"}));
    Study study;
    readOnto(study.scenario(), top, folder);
    study.scenario().jobs.share();
    study.scenario().events.share();
    if (view) {
        KeyNames keys = savedViewKeys();
        keys.insert(keys.begin(), {"name", "place", "beside", "at"});
        view->allowOnly(keys);
        if (const auto name = view->find("name", tomlName)) study.branches.front().name = *name;
    }
    std::set<std::string> names{study.branches.front().name};
    for (const TomlSection& section : top.tables("branch")) {
        Branch branch = readBranch(section, study.scenario(), folder);
        if (!names.insert(branch.name).second)
            throw InputError(
                section.originOf("name"),
                fmt::format("there is already a branch {}{}", inQuotes(branch.name),
                            study.find(branch.name) == 0 ? ": the top level of the file" : ""));
        study.branches.push_back(std::move(branch));
    }
    if (view) arrangeStudy(study, *view);
    return study;
}

OpenedScenario parseScenario(std::string_view toml, const std::string& displayName,
                             const std::filesystem::path& folder) {
    const toml::table root = parseTomlText(toml, displayName);
    for (const auto& [key, kind] :
         {std::pair("student", "homework: use Lessons > Open homework, or toroscope-cli check"),
          std::pair("assignment", "an assignment: open it in the window"),
          std::pair("lesson", "a lesson: open it in the window"),
          std::pair("vary", "an experiment: open it in the window, or use toroscope-cli sweep")})
        if (root.contains(key)) throw InputError({displayName}, std::string("this is ") + kind);
    const TomlSection top(root, displayName);
    Study study = readStudySection(top, top.table("view"), folder);
    return {.scenario = study.scenario(),
            .study = std::move(study),
            .hasComments = tomlHasComments(toml)};
}

} // namespace toroscope
