#include "core/policy/allocate/slurm/node_search.h"

#include "core/base/bits.h"
#include "core/machine/slots.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

NodeSearch::NodeSearch(const ClusterMachine& machine, const PartSet& available,
                       const Request& request, AllocationWalk* walk)
    : m_machine(machine), m_available(available), m_request(request), m_walk(walk),
      m_free(hostsWithRoom(machine, available, request)) {}

Placement NodeSearch::placement() const {
    return placementOnHosts(m_machine, m_available, m_taken, m_request);
}

void NodeSearch::take(int host) {
    m_free.remove(host);
    m_taken.push_back(host);
}

int NodeSearch::takeLowest(const PartList& hosts, int count) {
    int got = 0;
    for (const auto& [index, bits] : hosts.words()) {
        for (const int bit : SetBits(m_free.words()[index] & bits)) {
            if (got == count) return got;
            take(index * 64 + bit);
            ++got;
        }
    }
    return got;
}

std::vector<PartId> NodeSearch::freeUnitsOn(const PartList& hosts) const {
    const std::vector<int> free = hosts.without(m_free.missing(hosts)).ids();
    return placementOnHosts(m_machine, m_available, free, m_request).units();
}

void NodeSearch::beginSegment(int index, int count) {
    m_segment = index;
    m_segments = count;
    if (count > 1) weigh(kSegmentLine, fmt::format("Segment {} of {}.", index + 1, count), {});
}

void NodeSearch::weigh(int line, std::string sentence, const PartList& weighed,
                       const PartList& best) {
    // Thousands of segments, each with the whole machine in hand, would fill the memory.
    constexpr std::size_t kMostStepsInFull = 200;
    const std::vector<PartId> bestUnits = freeUnitsOn(best);
    m_walk->hold(m_walk->size() < kMostStepsInFull ? freeUnitsOn(weighed) : std::vector<PartId>());
    m_walk->keepAsBest(bestUnits);
    m_walk->say(line, std::move(sentence));
}

void NodeSearch::tellTaken(int line, std::string_view rest) {
    const auto hosts = std::span(m_taken).subspan(m_told);
    m_told = m_taken.size();
    const Placement taken = placementOnHosts(m_machine, m_available, hosts, m_request);
    const std::vector<PartId> units = taken.units();
    m_walk->move(units);
    m_walk->changeAvailable(-static_cast<int>(hosts.size()));
    m_walk->say(line, fmt::format("It takes {}{}", m_machine.placeText(taken), rest),
                units.front());
}

void NodeSearch::refuse(int line, std::string cause, const PartList& weighed) {
    if (m_segment > 0) {
        cause = fmt::format("Only {} of its {} segments can be placed: after that, {}", m_segment,
                            m_segments, cause);
    } else if (cause.front() >= 'a' && cause.front() <= 'z') {
        cause.front() += 'A' - 'a';
    }
    weigh(line, cause + '.', weighed);
}

} // namespace toroscope
