#include "core/base/text.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/values.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <limits>
#include <sstream>

namespace toroscope {
namespace {

using KeyNames = std::vector<std::string_view>;

/// Every value is read as text, so that files and flags share one set of checks.
std::string tomlScalarText(std::string_view key, const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    throw InputError(fmt::format("{} must be a number, or text in quotes", key));
}

std::string tomlListText(std::string_view key, const toml::node& node, std::string_view separator) {
    if (!node.is_array()) return tomlScalarText(key, node);
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array())
        items.push_back(tomlScalarText(key, item));
    return fmt::format("{}", fmt::join(items, separator));
}

std::string tomlJobId(std::string_view key, const toml::node& node) {
    std::string id = tomlScalarText(key, node);
    if (id.empty()) throw InputError(fmt::format("{} is empty", key));
    return id;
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
    throw InputError(unknownName(key, name, KeyNames{"mesh", "torus"}));
}

const ActionEntry* tomlAction(std::string_view key, const toml::node& node) {
    return &actionNamed(lowerCase(tomlScalarText(key, node)));
}

Orders tomlPositions(std::string_view key, const toml::node& node) {
    const auto* lists = node.as_array();
    const auto isList = [](const toml::node& list) {
        return list.is_array() && !list.as_array()->empty();
    };
    if (lists == nullptr || lists->size() != kAxes || !std::ranges::all_of(*lists, isList))
        throw InputError(fmt::format(
            "{} must be three lists, for x, y and z, as in [[1, 2, 5], [0, 1], [0]]", key));
    Orders orders{};
    for (int axis = 0; axis < kAxes; ++axis) {
        for (const toml::node& item : *(*lists)[axis].as_array()) {
            const auto position =
                integerFrom("position", tomlScalarText(key, item), {0, kMaxSide - 1});
            if ((orders[axis].set() >> position & 1) != 0)
                throw InputError(fmt::format("position {} is listed twice", position));
            orders[axis].append(static_cast<int>(position));
        }
    }
    return orders;
}

/// One table of the file. Whatever is wrong with a value is blamed on its line.
class TomlSection {
public:
    TomlSection(const toml::table& table, std::string source, std::string title)
        : m_table(&table), m_source(std::move(source)), m_title(std::move(title)) {}

    Origin origin() const { return originOf(*m_table); }
    Origin originOf(std::string_view key) const { return originOf(*m_table->get(key)); }

    template <typename Value>
    std::optional<Value> find(std::string_view key,
                              Value (*read)(std::string_view, const toml::node&)) const {
        const toml::node* node = m_table->get(key);
        if (node == nullptr) return std::nullopt;
        return blaming(originOf(*node), [&] { return read(key, *node); });
    }

    template <typename Value>
    Value require(std::string_view key, Value (*read)(std::string_view, const toml::node&)) const {
        if (auto value = find(key, read)) return std::move(*value);
        throw InputError(origin(), fmt::format(R"(this {} needs "{}")", m_title, key));
    }

    void allowOnly(const KeyNames& known) const {
        for (const auto& [key, node] : *m_table) {
            if (std::ranges::count(known, key.str()) > 0) continue;
            if (std::ranges::count(settingNames(), key.str()) > 0 && !nearestName(key, known))
                throw InputError(originOf(node),
                                 fmt::format("{} is a setting, not a key of this {}; move it above "
                                             "the first table",
                                             key.str(), m_title));
            throw InputError(originOf(node), unknownName("key", key.str(), known));
        }
    }

    std::vector<TomlSection> tables(std::string_view key) const {
        std::vector<TomlSection> sections;
        const toml::node* node = m_table->get(key);
        if (node == nullptr || (node->is_array() && node->as_array()->empty())) return sections;
        const std::string title = fmt::format("[[{}]]", key);
        if (!node->is_array_of_tables())
            throw InputError(originOf(*node),
                             fmt::format("each {} is a table that starts with {}", key, title));
        for (const toml::node& item : *node->as_array())
            sections.emplace_back(*item.as_table(), m_source, title);
        return sections;
    }

private:
    Origin originOf(const toml::node& node) const {
        return {m_source, static_cast<int>(node.source().begin.line)};
    }

    const toml::table* m_table;
    std::string m_source;
    std::string m_title;
};

KeyNames withJobKeys(KeyNames keys) {
    keys.insert(keys.end(), {"id", "run", "estimate", "size", "shape", "topology", "positions"});
    return keys;
}

HandJob readHandJob(const TomlSection& section, const std::string& defaultId, Time submit) {
    HandJob job;
    job.id = section.find("id", tomlJobId).value_or(defaultId);
    job.submit = submit;
    job.run = section.require("run", tomlSeconds);
    job.estimate = section.find("estimate", tomlSeconds);
    job.size = section.find("size", tomlCount);
    job.shape = section.find("shape", tomlSides);
    job.topology = section.find("topology", tomlTopology);
    job.positions = section.find("positions", tomlPositions);
    job.origin = section.origin();
    job.check();
    return job;
}

Event readEventTable(const TomlSection& section, std::size_t number) {
    KeyNames keys{"at", "action"};
    // A misspelt "action" is best reported as that, not as a missing one.
    if (!section.find("action", tomlAction))
        section.allowOnly(withJobKeys({"at", "action", "target"}));
    const ActionEntry& entry = *section.require("action", tomlAction);
    if (entry.takesTarget) keys.emplace_back("target");
    if (entry.takesPositions) keys.emplace_back("positions");
    section.allowOnly(entry.takesJob ? withJobKeys(keys) : keys);

    Event event;
    event.at = section.require("at", tomlSeconds);
    event.action = entry.action;
    event.origin = section.origin();
    if (entry.takesJob) event.job = readHandJob(section, fmt::format("event-{}", number), event.at);
    if (entry.takesTarget) event.target = section.require("target", tomlJobId);
    if (entry.takesPositions) event.positions = section.require("positions", tomlPositions);
    return event;
}

std::string tomlSettingText(std::string_view key, const toml::node& node) {
    const SettingKind kind = settingNamed(key).kind;
    if (kind == SettingKind::Sides) return tomlListText(key, node, "x");
    return kind == SettingKind::Links ? tomlListText(key, node, ",") : tomlScalarText(key, node);
}

void readTopLevel(const TomlSection& top, const std::filesystem::path& folder, Scenario& scenario) {
    // First, since a newer file may have keys that this version does not know.
    if (const int format = top.find("format", tomlCount).value_or(1); format > kScenarioFormat)
        throw InputError(top.originOf("format"),
                         fmt::format("format {} needs a newer Toroscope; this one reads format {}",
                                     format, kScenarioFormat));
    KeyNames keys = settingNames();
    keys.insert(keys.end(), {"format", "title", "description", "workload-hash", "job", "event",
                             "branch", "view"});
    top.allowOnly(keys);

    scenario.title = top.find("title", tomlScalarText).value_or("");
    scenario.description = top.find("description", tomlScalarText).value_or("");
    for (const Setting& setting : settingTable()) {
        auto text = top.find(setting.name, tomlSettingText);
        if (!text) continue;
        if (setting.kind == SettingKind::Path && !text->empty() &&
            std::ranges::count(setting.choices, *text, &SettingChoice::name) == 0)
            text = (folder / *text).string();
        scenario.settings.set(setting.name, *text, top.originOf(setting.name));
    }
    const auto hash = top.find("workload-hash", tomlScalarText);
    if (const auto log = scenario.logPath(); log && hash)
        scenario.savedLog = SavedLog{*log, *hash, top.originOf("workload-hash")};
}

std::string keptTablesOf(const toml::table& root) {
    toml::table kept;
    for (const char* key : {"branch", "view"})
        if (const toml::node* node = root.get(key)) kept.insert(key, *node);
    std::ostringstream text;
    text << kept;
    return text.str();
}

/// "@" is legal wherever "#" is, except to start a comment, so the parser itself can tell.
bool tomlHasComments(std::string_view text) {
    if (text.find('#') == std::string_view::npos) return false;
    std::string changed(text);
    std::ranges::replace(changed, '#', '@');
    try {
        std::ignore = toml::parse(changed);
        return false;
    } catch (const toml::parse_error&) {
        return true;
    }
}

/// The parser limits the nesting of values, but a key of very many parts overflows its stack.
void checkKeyDepth(std::string_view text, const std::string& displayName) {
    constexpr int kMostKeyParts = 1000;
    int line = 1;
    int parts = 1;
    for (const char letter : text) {
        if (letter == '\n') ++line;
        if (letter == '\n' || letter == '=' || letter == ',') parts = 1;
        if (letter == '.' && ++parts > kMostKeyParts)
            throw InputError({displayName, line},
                             fmt::format("a dotted key has over {} parts", kMostKeyParts));
    }
}

toml::table parseTomlText(std::string_view text, const std::string& displayName) {
    checkKeyDepth(text, displayName);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError({displayName, static_cast<int>(error.source().begin.line)},
                         "not valid TOML: " + printable(error.description()));
    }
}

} // namespace

OpenedScenario parseScenario(std::string_view toml, const std::string& displayName,
                             const std::filesystem::path& folder) {
    const toml::table root = parseTomlText(toml, displayName);
    const TomlSection top(root, displayName, "scenario");
    Scenario scenario;
    readTopLevel(top, folder, scenario);
    for (const TomlSection& section : top.tables("job")) {
        section.allowOnly(withJobKeys({"submit"}));
        scenario.jobs.push_back(readHandJob(section, std::to_string(scenario.jobs.size() + 1),
                                            section.find("submit", tomlSeconds).value_or(Time{})));
    }
    for (const TomlSection& section : top.tables("event"))
        scenario.events.push_back(readEventTable(section, scenario.events.size() + 1));
    scenario.keptTables = keptTablesOf(root);
    return {.scenario = std::move(scenario), .hasComments = tomlHasComments(toml)};
}

} // namespace toroscope
