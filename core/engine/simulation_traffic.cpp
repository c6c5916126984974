#include "core/engine/simulation.h"

namespace toroscope {

Step Simulation::communicate() {
    const JobId job = m_traffic->beginCommunicating(m_now);
    moveEnds();
    return {.kind = StepKind::Communicate, .job = job};
}

Time Simulation::workDone(const RunningJob& running) const {
    const Time kept = m_lostWork.workKept(running.job);
    const Time worked = m_now - running.start - m_lostWork.restartOf(running.job);
    if (worked < Time::zero()) return kept;
    if (!isPaced()) return kept + worked;
    return std::min(m_traffic->workDone(running.job, m_now), m_setup->workOf(running.job));
}

void Simulation::moveEnds() {
    if (!isPaced()) return;
    const auto timeOfWork = [&](JobId job, Time work) {
        return std::max(m_traffic->timeOfWork(job, work), m_now);
    };
    const auto endOf = [&](JobId job) { return timeOfWork(job, m_setup->workOf(job)); };
    if (!m_traffic->knowsPaces()) {
        m_occupancy.moveEnds([&](const RunningJob& running) { return endOf(running.job); });
        m_lostWork.moveCatchUps(timeOfWork);
        return;
    }
    for (const JobId job : m_traffic->takeRepaced()) {
        // A job that ends now has done its work, whatever rounding makes of its new pace.
        if (m_occupancy.find(job)->end != m_now) m_occupancy.moveEnd(job, endOf(job));
        if (m_lostWork.isRedoing(job)) m_lostWork.moveCatchUp(job, timeOfWork);
    }
}

void Simulation::reroute(const PartList& changed) {
    if (m_setup->machine->isUnit(changed.last())) return;
    if (m_traffic) m_traffic->reroute(m_occupancy.down(), m_now);
    moveEnds();
    m_cutOffIsStale = true;
}

// A repair can cut nodes off too, by joining two parts into one that is larger than theirs.
std::optional<Step> Simulation::updateCutOff() {
    const PartList cutOff =
        m_traffic ? m_traffic->cutOff() : m_setup->machine->cutOffBy(m_occupancy.down());
    PartList lost = cutOff.without(m_cutOff);
    std::optional<Step> step = stopNextVictim(lost);
    if (!step) {
        const bool losing = !lost.empty();
        const PartList changed = losing ? std::move(lost) : m_cutOff.without(cutOff);
        if (losing) {
            m_cutOff.add(changed);
        } else {
            m_cutOff = cutOff;
            m_cutOffIsStale = false;
        }
        PartList shown;
        for (const PartId node : changed.ids()) {
            if (losing ? m_occupancy.down().contains(node) : m_outages.has(node)) continue;
            losing ? m_occupancy.takeDown(node) : m_occupancy.bringUp(node);
            shown.add(node);
        }
        if (shown.empty()) return losing ? updateCutOff() : std::nullopt;
        step = {.kind = losing ? StepKind::Fail : StepKind::Repair,
                .parts = std::make_shared<const PartList>(std::move(shown))};
    }
    step->ofCutOff = true;
    step->event = m_lastEvent;
    return step;
}

} // namespace toroscope
