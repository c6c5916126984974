#include "core/engine/simulation.h"

#include <algorithm>

namespace toroscope {

void Simulation::findWindows() {
    m_windowEvents.clear();
    for (std::size_t index = 0; index < m_setup->events.size(); ++index)
        if (m_setup->events[index].action == Action::Maintenance) m_windowEvents.push_back(index);
    planMaintenance();
}

// The plan follows from the rest of the state, so a checkpoint can adopt another setup.
void Simulation::planMaintenance() {
    const bool wasEmpty = m_maintenance.empty();
    m_maintenance.coming.clear();
    m_maintenance.open.clear();
    m_nextAnnouncement = kNever;
    for (const std::size_t index : m_windowEvents) {
        const TimedEvent& event = m_setup->events[index];
        MaintenanceWindow window{event.at, event.at + event.duration.value(), nullptr, index};
        if (index >= m_nextEvent && event.announced > m_announcedUntil) {
            m_nextAnnouncement = std::min(m_nextAnnouncement, *event.announced);
        } else if (index >= m_nextEvent) {
            window.units = Parts(m_setup, &event.parts);
            m_maintenance.coming.push_back(std::move(window));
        } else if (window.until >= m_now) {
            // A unit may have been repaired early, or have failed for longer.
            PartList returning;
            for (const auto& [part, until] : m_outages.until())
                if (until <= window.until && event.parts.contains(part)) returning.add(part);
            if (returning.empty()) continue;
            window.units = std::make_shared<const PartList>(std::move(returning));
            m_maintenance.open.push_back(std::move(window));
        }
    }
    if (!wasEmpty || !m_maintenance.empty()) ++m_maintenance.revision;
}

// The step names no event: a branch may share it, and number its events differently.
Step Simulation::announce() {
    m_announcedUntil = m_now;
    return {.kind = StepKind::Announce};
}

Time Simulation::headsNextClosing() const {
    const auto& head = m_queue.head();
    if (!head || followsLog() || head->estimate <= kTick) return kNever;
    return m_maintenance.nextClosing(m_now, head->estimate);
}

} // namespace toroscope
