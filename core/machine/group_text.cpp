#include "core/machine/group_text.h"

#include "core/base/node_list.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <functional>

namespace toroscope {

std::string pluralOf(std::string_view noun) {
    if (noun == "leaf") return "leaves";
    if (noun == "torus") return "tori";
    return std::string(noun) + (noun.ends_with("ch") || noun.ends_with('x') ? "es" : "s");
}

std::string countedAs(std::int64_t count, std::string_view noun) {
    return withCommas(count) + ' ' + (count == 1 ? std::string(noun) : pluralOf(noun));
}

std::vector<int> hostsUnder(const Machine& machine, std::span<const PartId> units) {
    std::vector<int> hosts;
    for (const PartId unit : units)
        if (const int host = unit / machine.unitsPerHost(); hosts.empty() || hosts.back() != host)
            hosts.push_back(host);
    return hosts;
}

std::string siteHostList(const Machine& machine, std::span<const PartId> units) {
    if (!namesItsHosts(machine)) return {};
    std::vector<std::string_view> names;
    for (const int host : hostsUnder(machine, units))
        names.push_back(machine.siteNameOf(host));
    return hostListText(names);
}

std::string groupsSpannedText(const Machine& machine, const Placement& placement) {
    constexpr std::size_t kMostNamed = 6;
    std::vector<std::string> names;
    for (const PartGroup& group : machine.groups())
        if (group.parts.intersects(placement.parts)) names.push_back(group.name);
    if (names.empty()) return {};
    return fmt::format("{}: {}", countedAs(std::ssize(names), machine.groups().front().noun),
                       firstFew(names, std::identity{}, kMostNamed));
}

} // namespace toroscope
