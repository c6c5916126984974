#include "core/engine/replay/replay.h"

#include <algorithm>

namespace toroscope {

Time LogFollower::nextTime(Time now) const {
    const Time end = std::max(m_replay->takeover, now);
    if (m_next == m_replay->inOrder.size()) return end;
    return std::min(m_replay->startOf(m_replay->inOrder[m_next]).time, end);
}

std::optional<StartJob> LogFollower::nextStart(const Situation& situation) {
    while (m_next < m_replay->inOrder.size()) {
        const JobId job = m_replay->inOrder[m_next];
        const LoggedStart& logged = m_replay->startOf(job);
        if (logged.time > std::min(situation.now, m_replay->takeover)) break;
        ++m_next;
        // Only at the instant of the takeover can something have come in its way.
        const WaitingJob* waiting = situation.queue.find(job, situation.workload[job].request);
        if (waiting == nullptr) continue;
        const PartList& parts = logged.placement->parts;
        if (situation.maintenance.cutsShort(situation.now, waiting->estimate)
                ? situation.offeredTo(*waiting).containsAll(parts)
                : situation.occupancy.available().containsAll(parts))
            return StartJob{*waiting, *logged.placement, StartedBy::Log};
    }
    return std::nullopt;
}

} // namespace toroscope
