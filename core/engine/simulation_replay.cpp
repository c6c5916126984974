#include "core/engine/simulation.h"
#include "core/replay/replay.h"

#include <algorithm>

namespace toroscope {

Time Simulation::nextLoggedTime() const {
    if (!followsLog()) return kNever;
    const Replay& replay = *m_setup->replay;
    const Time takeover = std::max(replay.takeover, m_now);
    if (m_nextLogged == replay.inOrder.size()) return takeover;
    return std::min(replay.startOf(replay.inOrder[m_nextLogged]).time, takeover);
}

std::optional<StartJob> Simulation::nextLoggedStart() {
    const Replay* replay = m_setup->replay.get();
    while (m_nextLogged < replay->inOrder.size()) {
        const JobId job = replay->inOrder[m_nextLogged];
        const LoggedStart& logged = replay->startOf(job);
        if (logged.time > std::min(m_now, replay->takeover)) break;
        ++m_nextLogged;
        // Only at the instant of the takeover can something have come in its way.
        const WaitingJob* waiting = findWaiting(job);
        if (waiting != nullptr && m_occupancy.available().containsAll(logged.placement->parts))
            return StartJob{*waiting, *logged.placement, StartedBy::Log};
    }
    return std::nullopt;
}

std::optional<Step> Simulation::endLoggedPass() {
    if (m_now < m_setup->replay->takeover) {
        m_pass = PassState::Done;
        return std::nullopt;
    }
    m_takenOver = true;
    return Step{.kind = StepKind::TakeOver};
}

} // namespace toroscope
