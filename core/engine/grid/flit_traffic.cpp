#include "core/engine/grid/flit_traffic.h"

#include "core/machine/grid/clock_limit.h"

#include <cmath>

namespace toroscope {

FlitTraffic::FlitTraffic(RoutesPtr routes, const Communication& communication)
    : m_communication(communication), m_messages(std::move(routes), communication) {}

// Rounded up to a tick, but not for the error in a product such as 3 × 0.1.
Time FlitTraffic::timeOf(flit::Cycle cycle) const {
    const double exact = static_cast<double>(cycle - m_firstCycle) * m_communication.flitTime * 1e6;
    const double nearest = std::round(exact);
    const double span = std::abs(exact - nearest) <= exact * 1e-14 ? nearest : std::ceil(exact);
    return timeWithinClock(m_firstTime, span);
}

Time FlitTraffic::workAfter(const Phase& phase, std::int64_t arrived) const {
    const double share = static_cast<double>(arrived) / static_cast<double>(phase.messages);
    const auto whole = static_cast<double>(m_communication.shortestPhase().count());
    return phase.run + Time{std::llround(share * whole)};
}

std::int64_t FlitTraffic::messagesFor(const Phase& phase, Time work) const {
    std::int64_t most = phase.messages;
    if (work >= workAfter(phase, most)) return most;
    for (std::int64_t least = 0; least < most;) {
        const std::int64_t middle = (least + most) / 2;
        if (workAfter(phase, middle) >= work) {
            most = middle;
        } else {
            least = middle + 1;
        }
    }
    return most;
}

Time FlitTraffic::workDone(JobId job) const {
    return workAfter(m_phases.at(job), m_messages.progress(job).arrived);
}

Time FlitTraffic::soonestTimeOfWork(JobId job, Time work) const {
    return timeOf(m_messages.soonest(job, messagesFor(m_phases.at(job), work)));
}

void FlitTraffic::begin(JobId job, std::vector<PartId> nodes, Time run, Time workKept, Time now) {
    if (m_phases.empty()) {
        m_firstTime = now;
        m_firstCycle = m_messages.now();
    }
    const Phase& phase =
        m_phases[job] = {run, m_messages.messagesOf(static_cast<int>(nodes.size()))};
    const bool midCycle = timeOf(m_messages.now()) < now;
    m_messages.add(job, std::move(nodes), workKept > run ? messagesFor(phase, workKept) : 0,
                   m_messages.now() + (midCycle ? 1 : 0));
}

void FlitTraffic::remove(JobId job) {
    m_phases.erase(job);
    m_messages.remove(job);
}

void FlitTraffic::advanceTo(Time now) {
    const double cycles = toSeconds(now - m_firstTime) / m_communication.flitTime;
    flit::Cycle limit = m_firstCycle + std::llround(cycles);
    if (timeOf(limit) > now) --limit;
    m_messages.runUntil(limit);
}

} // namespace toroscope
