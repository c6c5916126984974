#include "core/machine/slurm/topology_file.h"

#include "core/base/text.h"
#include "core/machine/slurm/topology_formats.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

/// The first that is neither blank nor a comment, in lower case.
std::string firstStatement(const LineReader& reader) {
    for (const std::string_view line : splitAtAny(reader.ahead(), "\r\n"))
        if (const std::string_view text = trimmed(line); !text.empty() && !text.starts_with('#'))
            return lowerCase(text);
    return {};
}

bool beginsTopologyYaml(std::string_view line) {
    return line.find_first_of("-[{%") == 0 || line.starts_with("topology:");
}

bool hasYamlName(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return extension == ".yaml" || extension == ".yml";
}

} // namespace

std::string withPlainSpaces(std::string_view line) {
    constexpr std::string_view kNoBreak = "\xC2\xA0";
    std::string plain;
    for (std::size_t at = line.find(kNoBreak); at != std::string_view::npos;
         at = line.find(kNoBreak)) {
        (plain += line.substr(0, at)) += ' ';
        line.remove_prefix(at + kNoBreak.size());
    }
    return plain += line;
}

std::vector<ListedTopology> readTopologies(const std::filesystem::path& path) {
    LineReader reader(path);
    const std::string first = firstStatement(reader);
    if (beginsTopologyYaml(first) || (hasYamlName(path) && !beginsTopologyConf(first)))
        return readTopologyYaml(reader);
    return readTopologyConf(reader, path);
}

Cluster readCluster(const std::filesystem::path& path, std::string_view name) {
    std::vector<ListedTopology> all = readTopologies(path);
    const auto nameOf = [](const ListedTopology& each) -> std::string_view {
        return each.cluster.name;
    };
    if (!name.empty() && all.front().cluster.name.empty())
        throw InputError(fmt::format("{} has only one topology, which has no name",
                                     printable(path.filename().string())));
    if (!name.empty()) return std::move(all[indexOfName("topology", name, all, nameOf)].cluster);
    const auto chosen = std::ranges::find_if(all, &ListedTopology::isDefault);
    if (chosen != all.end()) return std::move(chosen->cluster);
    throw InputError(all[1].origin,
                     fmt::format("this line is of a {1} topology, and earlier ones are of a {0}; "
                                 "choose one with topology-name {0} or {1}",
                                 nameOf(all[0]), nameOf(all[1])));
}

bool holdsTopology(const std::filesystem::path& path) {
    const LineReader reader(path);
    const std::string first = firstStatement(reader);
    // So that a slip in the first key is named as one.
    const std::string statement = lowerCase(first);
    if (lowerCase(path.extension().string()) == ".conf" &&
        (statement.empty() || statement.find(" nodes=") != std::string::npos ||
         statement.find(" switches=") != std::string::npos))
        return true;
    return hasYamlName(path) || lowerCase(path.filename().string()).ends_with("topology.conf") ||
           beginsTopologyConf(first) ||
           (beginsTopologyYaml(first) && reader.ahead().find("- topology:") != std::string::npos);
}

} // namespace toroscope
