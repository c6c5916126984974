#include "core/policy/allocate/slurm/node_search.h"

#include "core/machine/slots.h"

#include <fmt/core.h>

#include <utility>

namespace toroscope {

NodeSearch::NodeSearch(const ClusterMachine& machine, const PartSet& available,
                       const Request& request, AllocationWalk* walk)
    : m_machine(machine), m_available(available), m_request(request), m_walk(walk),
      m_free(hostsWithRoom(machine, available, request)),
      m_taken(static_cast<int>(m_free.words().size())) {}

// A word at a time where it can, since a reservation for thousands of nodes is made in every pass.
Placement NodeSearch::placement() const {
    if (m_machine.unitsPerHost() > 1)
        return placementOnHosts(m_machine, m_available, m_taken.ids(), m_request);
    return {m_taken.firstWords(m_machine.unitWords()), m_machine.unitsIn(m_taken)};
}

void NodeSearch::take(int host) {
    m_free.remove(host);
    m_taken.add(host);
}

int NodeSearch::takeLowest(const PartList& hosts, int count) {
    int got = 0;
    for (const auto& [index, bits] : hosts.words()) {
        std::uint64_t taken = m_free.words()[index] & bits;
        for (got += std::popcount(taken); got > count; --got)
            taken ^= std::bit_floor(taken);
        m_free.setWord(index, m_free.words()[index] & ~taken);
        m_taken.setWord(index, m_taken.words()[index] | taken);
        if (got == count) break;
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
    const PartList all = m_taken.firstWords(static_cast<int>(m_taken.words().size()));
    const std::vector<int> hosts = all.without(std::exchange(m_told, all)).ids();
    const Placement taken = placementOnHosts(m_machine, m_available, hosts, m_request);
    const std::vector<PartId> units = taken.units();
    m_walk->move(units);
    m_walk->changeAvailable(-static_cast<int>(hosts.size()));
    m_walk->say(line, fmt::format("It takes {}{}", m_machine.placeText(taken), rest),
                units.front());
}

void NodeSearch::tellTaken(int line, std::string_view from, int stillNeeded) {
    tellTaken(line, stillNeeded > 0 ? fmt::format(" from {}. Still needed: {}.", from, stillNeeded)
                                    : fmt::format(" from {}.", from));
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
