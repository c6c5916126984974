#include "core/machine/slots.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace toroscope {

int checkedSlotCount(std::int64_t nodes, int slotsPerNode) {
    const std::int64_t units = nodes * slotsPerNode;
    if (units <= kMaxUnits) return static_cast<int>(units);
    throw InputError(fmt::format("{} of {} slots make {} slots, and the limit is {}",
                                 countedAs(nodes, "node"), slotsPerNode, withCommas(units),
                                 withCommas(kMaxUnits)));
}

std::string slotsText(const Machine& machine, std::span<const PartId> units) {
    constexpr std::size_t kLongestList = 100;
    const std::int64_t hosts = std::ssize(hostsUnder(machine, units));
    std::string names = siteHostList(machine, units);
    if (names.size() > kLongestList) names = countedAs(hosts, "node");
    if (std::ssize(units) == hosts * machine.unitsPerHost()) return names;
    return countedAs(std::ssize(units), kSlotNoun) + " of " + names;
}

std::optional<std::string> whyWrongShare(const Machine& machine, const Placement& placement,
                                         const Request& request) {
    if (request.slotsPerHost == 0) return std::nullopt;
    const std::vector<PartId> units = placement.units();
    const auto hostOf = [&](PartId unit) { return unit / machine.unitsPerHost(); };
    const std::vector<int> hosts = hostsUnder(machine, units);
    if (std::ssize(hosts) > request.hosts())
        return fmt::format("that is on {}, and the job needs {}",
                           countedAs(std::ssize(hosts), "node"), request.hosts());
    for (const int host : hosts)
        if (const auto taken = std::ssize(std::ranges::equal_range(units, host, {}, hostOf));
            taken > request.slotsPerHost)
            return fmt::format("that is {} slots of {}, and the job needs {} on each node", taken,
                               machine.siteNameOf(host), request.slotsPerHost);
    return std::nullopt;
}

RequestOrRefusal slotsFor(const Machine& machine, const Need& need) {
    const int perHost = machine.unitsPerHost();
    if (perHost == 1) return Request{need.units};
    const int hosts = std::clamp(need.hosts, (need.units + perHost - 1) / perHost, need.units);
    if (hosts > machine.hostCount())
        return fmt::format("needs {} nodes; the machine has {}", hosts, machine.hostCount());
    const int onEach = (need.units + hosts - 1) / hosts;
    return Request{.units = hosts * onEach, .slotsPerHost = onEach};
}

int freeSlotsOn(const Machine& machine, const PartSet& available, int host) {
    int free = 0;
    const int end = (host + 1) * machine.unitsPerHost();
    for (int from = host * machine.unitsPerHost(); from < end;) {
        const int length = std::min(end - from, 64 - from % 64);
        free += std::popcount(available.words()[from / 64] >> (from % 64) << (64 - length));
        from += length;
    }
    return free;
}

PartSet hostsWithRoom(const Machine& machine, const PartSet& available, const Request& request) {
    const int words = (machine.hostCount() + 63) / 64;
    PartSet hosts(words);
    if (machine.unitsPerHost() == 1) {
        for (int word = 0; word < words; ++word)
            hosts.setWord(word, available.words()[word]);
        return hosts;
    }
    for (int host = 0; host < machine.hostCount(); ++host)
        if (freeSlotsOn(machine, available, host) >= std::max(request.slotsPerHost, 1))
            hosts.add(host);
    return hosts;
}

Placement placementOnHosts(const Machine& machine, const PartSet& available,
                           std::span<const int> hosts, const Request& request) {
    Placement placement;
    const int onEach = std::max(request.slotsPerHost, 1);
    for (const int host : hosts)
        for (int slot = host * machine.unitsPerHost(), taken = 0; taken < onEach; ++slot) {
            if (!available.contains(slot)) continue;
            placement.parts.add(slot);
            ++taken;
        }
    placement.unitCount = static_cast<int>(hosts.size()) * onEach;
    return placement;
}

} // namespace toroscope
