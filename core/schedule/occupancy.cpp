#include "core/schedule/occupancy.h"

#include <stdexcept>

namespace toroscope {

Occupancy::Occupancy(const Machine& machine)
    : m_unitCount(machine.unitCount()), m_available(machine.allParts()), m_down(machine.noParts()),
      m_freeUnits(machine.unitCount()) {}

const RunningJob* Occupancy::nextToEnd() const {
    if (m_running.empty()) return nullptr;
    const auto& [key, estimatedEnd] = *m_estimatedEndByEnd.begin();
    return &m_running.at({estimatedEnd, key.second});
}

const RunningJob* Occupancy::find(JobId job) const {
    for (const auto& [key, running] : m_running)
        if (running.job == job) return &running;
    return nullptr;
}

const RunningJob* Occupancy::holderOf(PartId part) const {
    for (const auto& [key, running] : m_running)
        if (running.placement->parts.contains(part)) return &running;
    return nullptr;
}

void Occupancy::start(RunningJob job) {
    if (!m_available.containsAll(job.placement->parts))
        throw std::logic_error("a placement takes parts that are not available");
    m_available.remove(job.placement->parts);
    m_freeUnits -= job.placement->unitCount;
    ++m_changes;
    m_estimatedEndByEnd.emplace(Key{job.end, m_changes}, job.estimatedEnd);
    const Key key{job.estimatedEnd, m_changes};
    m_running.emplace(key, std::move(job));
}

RunningJob Occupancy::release(const RunningJob& job) {
    auto entry = m_running.lower_bound({job.estimatedEnd, 0});
    while (entry->second.job != job.job)
        ++entry;
    RunningJob released = std::move(entry->second);
    m_estimatedEndByEnd.erase({released.end, entry->first.second});
    m_running.erase(entry);
    m_available.add(released.placement->parts);
    m_freeUnits += released.placement->unitCount;
    ++m_changes;
    ++m_releases;
    return released;
}

void Occupancy::takeDown(PartId part) {
    m_available.remove(part);
    m_down.add(part);
    if (part < m_unitCount) {
        --m_freeUnits;
        ++m_downUnits;
    }
    ++m_changes;
}

void Occupancy::bringUp(PartId part) {
    m_down.remove(part);
    m_available.add(part);
    if (part < m_unitCount) {
        ++m_freeUnits;
        --m_downUnits;
    }
    ++m_changes;
    ++m_releases;
}

} // namespace toroscope
