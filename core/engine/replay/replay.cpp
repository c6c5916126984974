#include "core/engine/replay/replay.h"

#include <algorithm>

namespace toroscope {

Time LogFollower::nextTime(Time now) const {
    const Time takeover = std::max(m_replay->takeover, now);
    if (m_next == m_replay->inOrder.size()) return takeover;
    return std::min(m_replay->startOf(m_replay->inOrder[m_next]).time, takeover);
}

std::optional<StartJob> LogFollower::nextStart(const Situation& situation) {
    while (m_next < m_replay->inOrder.size()) {
        const JobId job = m_replay->inOrder[m_next];
        const LoggedStart& logged = m_replay->startOf(job);
        if (logged.time > std::min(situation.now, m_replay->takeover)) break;
        ++m_next;
        // Only at the instant of the takeover can something have come in its way.
        const WaitingJob* waiting = situation.queue.find(job, situation.workload[job].request);
        if (waiting != nullptr &&
            situation.occupancy.available().containsAll(logged.placement->parts))
            return StartJob{*waiting, *logged.placement, StartedBy::Log};
    }
    return std::nullopt;
}

} // namespace toroscope
