#include "core/policy/allocate/occupancy.h"

#include <stdexcept>

namespace toroscope {

Occupancy::Occupancy(const Machine& machine)
    : m_unitCount(machine.unitCount()), m_available(machine.allParts()), m_down(machine.noParts()),
      m_draining(m_down), m_freeUnits(machine.unitCount()) {}

const RunningJob* Occupancy::nextToEnd() const {
    if (m_running.empty()) return nullptr;
    const auto& [key, estimatedEnd] = *m_estimatedEndByEnd.begin();
    return &m_running.at({estimatedEnd, key.second});
}

const RunningJob* Occupancy::find(JobId job) const {
    const auto key = m_keys.find(job);
    return key == m_keys.end() ? nullptr : &m_running.at(key->second);
}

const RunningJob* Occupancy::holderOf(PartId part) const {
    for (const auto& [key, running] : m_running)
        if (running.placement->parts.contains(part)) return &running;
    return nullptr;
}

void Occupancy::start(RunningJob job) {
    if (!m_available.containsAll(job.placement->parts))
        throw std::logic_error("a placement takes parts that are not available");
    if (!m_vacated.empty()) forgetVacated(job.job);
    m_available.remove(job.placement->parts);
    m_freeUnits -= job.placement->unitCount;
    ++m_changes;
    m_estimatedEndByEnd.emplace(Key{job.end, m_changes}, job.estimatedEnd);
    const Key key{job.estimatedEnd, m_changes};
    m_keys.emplace(job.job, key);
    m_running.emplace(key, std::move(job));
}

RunningJob Occupancy::release(const RunningJob& job) {
    const auto entry = m_running.find(m_keys.extract(job.job).mapped());
    RunningJob released = std::move(entry->second);
    m_estimatedEndByEnd.erase({released.end, entry->first.second});
    m_running.erase(entry);
    m_available.add(released.placement->parts);
    m_freeUnits += released.placement->unitCount;
    ++m_changes;
    ++m_releases;
    if (m_drainingCount > 0)
        for (const PartId part : released.placement->parts.ids())
            if (m_draining.contains(part)) takeDown(part);
    return released;
}

void Occupancy::setEnd(std::pair<const Key, RunningJob>& job, Time end) {
    auto& [key, running] = job;
    if (end == running.end) return;
    auto entry = m_estimatedEndByEnd.extract({running.end, key.second});
    entry.key().first = running.end = end;
    m_estimatedEndByEnd.insert(std::move(entry));
}

int Occupancy::addFreedBy(const RunningJob& job, PartSet& parts) const {
    parts.add(job.placement->parts);
    if (m_drainingCount > 0) parts.remove(m_draining);
    return unitsFreedBy(job);
}

int Occupancy::unitsFreedBy(const RunningJob& job) const {
    int units = job.placement->unitCount;
    if (m_drainingCount == 0) return units;
    for (const auto [index, bits] : job.placement->parts.words())
        if (index * 64 < m_unitCount) units -= std::popcount(bits & m_draining.words()[index]);
    return units;
}

void Occupancy::setDraining(PartId part, bool draining) {
    if (m_draining.contains(part) == draining) return;
    m_drainingCount += draining ? 1 : -1;
    draining ? m_draining.add(part) : m_draining.remove(part);
}

void Occupancy::takeDown(PartId part) {
    if (m_down.contains(part)) return;
    ++m_changes;
    const bool held = !m_available.contains(part);
    setDraining(part, held);
    if (held) return;
    m_available.remove(part);
    m_down.add(part);
    if (part < m_unitCount) {
        --m_freeUnits;
        ++m_downUnits;
    }
}

void Occupancy::bringUp(PartId part) {
    ++m_changes;
    setDraining(part, false);
    if (!m_down.contains(part)) return;
    ++m_releases;
    m_down.remove(part);
    m_available.add(part);
    if (part < m_unitCount) {
        ++m_freeUnits;
        --m_downUnits;
    }
}

} // namespace toroscope
