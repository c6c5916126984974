#include "core/base/files.h"
#include "core/base/text.h"
#include "core/machine/slurm/cluster_builder.h"
#include "core/machine/slurm/topology_formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace toroscope {
namespace {

constexpr std::string_view kConfBlanks = " \t";

/// The file that a line includes, if it is such a line.
std::optional<std::string_view> includedBy(std::string_view line) {
    constexpr std::string_view kWord = "include";
    if (lowerCase(line.substr(0, line.find_first_of(" \t="))) != kWord) return std::nullopt;
    std::string_view name = trimmed(line.substr(kWord.size()));
    if (name.starts_with('=')) name = trimmed(name.substr(1));
    if (name.size() >= 2 && name.find_first_of("\"'") == 0 && name.back() == name.front())
        name = name.substr(1, name.size() - 2);
    return name;
}

/// Hands on a file's statements: its lines without comments, joined where they are continued, and
/// with those of each included file in its place.
class ConfStatements {
public:
    using Listener = std::function<void(std::string_view, const Origin&)>;

    explicit ConfStatements(Listener listener) : m_listener(std::move(listener)) {}

    void read(LineReader& reader, const std::filesystem::path& path) {
        m_open.push_back(path);
        std::string statement;
        Origin origin;
        while (const auto line = reader.next()) {
            count(*line, reader);
            const std::string code = withPlainSpaces(line->substr(0, line->find('#')));
            if (trimmed(code).empty() &&
                (statement.empty() || line->find('#') != std::string_view::npos))
                continue;
            if (statement.empty()) origin = reader.origin();
            statement += code.substr(0, code.find_last_not_of(kConfBlanks) + 1);
            if (statement.ends_with('\\')) {
                statement.pop_back();
            } else {
                take(std::exchange(statement, {}), origin);
            }
        }
        take(statement, origin);
        m_open.pop_back();
    }

    const std::vector<std::filesystem::path>& included() const { return m_included; }

private:
    void count(std::string_view line, const LineReader& reader) {
        constexpr std::size_t kMostBytes = 16U << 20;
        m_bytes += line.size() + 1;
        if (m_bytes > kMostBytes)
            throw InputError(reader.origin(), "a topology.conf and its includes are at most 16 MB");
    }

    void take(std::string_view statement, const Origin& origin) {
        statement = trimmed(statement);
        if (const auto name = includedBy(statement)) {
            include(*name, origin);
        } else if (!statement.empty()) {
            m_listener(statement, origin);
        }
    }

    void include(std::string_view name, const Origin& origin) {
        constexpr std::size_t kMostFiles = 2000;
        constexpr std::size_t kDeepest = 32;
        if (name.empty()) throw InputError(origin, "Include needs a file's name");
        const std::filesystem::path path = m_open.back().parent_path() / name;
        m_included.push_back(path);
        if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown))
            throw InputError(origin, fmt::format(R"(there is no file "{}" to include)",
                                                 printable(path.string())));
        if (isAnyOf(path, m_open))
            throw InputError(origin, fmt::format("{} is already being read, so to include it "
                                                 "makes a cycle",
                                                 inQuotes(name)));
        if (m_included.size() > kMostFiles || m_open.size() > kDeepest)
            throw InputError(origin, fmt::format("at most {} files may be included, {} deep",
                                                 withCommas(kMostFiles), kDeepest));
        LineReader reader(path);
        read(reader, path);
    }

    Listener m_listener;
    std::vector<std::filesystem::path> m_open;
    std::vector<std::filesystem::path> m_included;
    std::size_t m_bytes = 0;
};

/// Takes a value from the front of `rest`. Blanks end it, except in quotes, in brackets or beside a
/// comma.
std::string takeConfValue(std::string_view& rest) {
    if (rest.find_first_of("\"'") == 0) {
        const std::size_t closing = rest.find(rest.front(), 1);
        if (closing == std::string_view::npos)
            throw InputError(fmt::format("the quotes in {} are not closed", inQuotes(rest)));
        const std::string_view quoted = rest.substr(1, closing - 1);
        rest = trimmed(rest.substr(closing + 1));
        return std::string(trimmed(quoted));
    }
    std::string value;
    bool inBrackets = false;
    while (!rest.empty()) {
        const std::string_view word = rest.substr(0, rest.find_first_of(kConfBlanks));
        const bool goesOn = inBrackets || value.ends_with(',') || word.starts_with(',');
        if (!value.empty() && (!goesOn || word.find('=') != std::string_view::npos)) break;
        value += word;
        if (const std::size_t last = word.find_last_of("[]"); last != std::string_view::npos)
            inBrackets = word[last] == '[';
        rest = trimmed(rest.substr(word.size()));
    }
    return value;
}

/// The KEY=VALUE pairs of one statement.
class ConfPairs {
public:
    // `scontrol show topology` prints a Level for each switch.
    static constexpr std::array<std::string_view, 8> kKeys{"SwitchName", "BlockName", "RingName",
                                                           "BlockSizes", "Nodes",     "Switches",
                                                           "LinkSpeed",  "Level"};

    ConfPairs(std::string_view rest, Origin origin) : m_origin(std::move(origin)) {
        while (!rest.empty()) {
            const std::string_view word = rest.substr(0, rest.find_first_of(" \t="));
            rest = trimmed(rest.substr(word.size()));
            if (!rest.starts_with('='))
                throw InputError(fmt::format("{} is not of the form Key=value", inQuotes(word)));
            rest.remove_prefix(1);
            // In "Nodes= LinkSpeed=4", the blank ends an empty value.
            const bool afterBlank = rest.find_first_of(kConfBlanks) == 0;
            rest = trimmed(rest);
            const bool isEmpty = afterBlank && rest.find('=') < rest.find_first_of(kConfBlanks);
            const std::string_view key = keyNamed(word);
            if (!m_values.try_emplace(key, isEmpty ? "" : takeConfValue(rest)).second)
                throw InputError(fmt::format("{} is given twice; begin a new line", key));
        }
    }

    std::optional<ListedNames> take(std::string_view key) {
        auto pair = m_values.extract(key);
        if (!pair) return std::nullopt;
        return ListedNames{std::move(pair.mapped()), m_origin};
    }

    /// Refuses any that has not been taken.
    void finish(std::string_view lead) const {
        if (!m_values.empty())
            throw InputError(
                fmt::format("{} does not belong on a line with {}", m_values.begin()->first, lead));
    }

private:
    static std::string_view keyNamed(std::string_view word) {
        const auto key = std::ranges::find(kKeys, lowerCase(word), lowerCase);
        if (key == kKeys.end()) throw InputError(printable(unknownName("key", word, kKeys)));
        return *key;
    }

    Origin m_origin;
    std::map<std::string_view, std::string> m_values;
};

class ConfReader {
public:
    void add(std::string_view statement, const Origin& origin) {
        ConfPairs pairs(statement, origin);
        const auto nodes = [&] { return pairs.take("Nodes").value_or(ListedNames{}); };
        if (const auto switchName = pairs.take("SwitchName")) {
            addSwitch(switchName->text, pairs, origin);
        } else if (const auto block = pairs.take("BlockName")) {
            builderOf(TopologyPlugin::Block, origin).addBlock(block->text, nodes(), origin);
            pairs.finish("BlockName");
        } else if (const auto ring = pairs.take("RingName")) {
            builderOf(TopologyPlugin::Ring, origin).addRing(ring->text, nodes(), origin);
            pairs.finish("RingName");
        } else if (const auto sizes = pairs.take("BlockSizes")) {
            builderOf(TopologyPlugin::Block, origin).setBlockSizes(sizes->text, origin);
            pairs.finish("BlockSizes");
        } else {
            throw InputError("the line has no SwitchName, BlockName or RingName; to go on from the "
                             "line before, end that with \\");
        }
    }

    std::vector<ListedTopology> finish(const Origin& end) && {
        if (m_kinds.empty())
            throw InputError(end, "the file has no entries: no line with SwitchName, BlockName or "
                                  "RingName");
        std::vector<ListedTopology> all;
        for (Kind& kind : m_kinds) {
            all.push_back({std::move(kind.builder).finish(), kind.origin, m_kinds.size() == 1});
            if (m_kinds.size() > 1)
                all.back().cluster.name =
                    kTopologyPluginNames.at(static_cast<std::size_t>(kind.plugin));
        }
        return all;
    }

private:
    struct Kind {
        TopologyPlugin plugin;
        Origin origin;
        ClusterBuilder builder;
    };

    void addSwitch(const std::string& name, ConfPairs& pairs, const Origin& origin) {
        auto nodes = pairs.take("Nodes");
        const auto children = pairs.take("Switches");
        // With a Level, the nodes are all those below the switch.
        if (pairs.take("Level") && children) nodes.reset();
        pairs.take("LinkSpeed");
        pairs.finish("SwitchName");
        builderOf(TopologyPlugin::Tree, origin).addSwitch(name, nodes, children, origin);
    }

    ClusterBuilder& builderOf(TopologyPlugin plugin, const Origin& origin) {
        const auto known = std::ranges::find(m_kinds, plugin, &Kind::plugin);
        if (known != m_kinds.end()) return known->builder;
        return m_kinds.emplace_back(Kind{plugin, origin, {plugin, origin, m_budget}}).builder;
    }

    TopologyBudget m_budget;
    std::vector<Kind> m_kinds;
};

} // namespace

std::vector<ListedTopology> readTopologyConf(LineReader& reader,
                                             const std::filesystem::path& path) {
    ConfReader conf;
    ConfStatements([&](std::string_view statement, const Origin& origin) {
        blaming(origin, [&] { conf.add(statement, origin); });
    }).read(reader, path);
    return std::move(conf).finish({path.string(), std::max(reader.lineNumber(), 1)});
}

bool beginsTopologyConf(std::string_view line) {
    const std::string_view key = trimmed(line.substr(0, line.find('=')));
    return line.starts_with("include ") || line.starts_with("include\t") ||
           (key != line && (key == "switchname" || key == "blockname" || key == "ringname" ||
                            key == "blocksizes"));
}

std::vector<std::filesystem::path> includedTopologyFiles(const std::filesystem::path& path) {
    // A pipe can be read only once.
    if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) return {};
    ConfStatements statements([](std::string_view, const Origin&) {});
    try {
        LineReader reader(path);
        statements.read(reader, path);
    } catch (const InputError&) {
        return statements.included(); // reading it for the run says what is wrong
    }
    return statements.included();
}

} // namespace toroscope
