#include "core/machine/slots.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace toroscope {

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
