#pragma once

#include "core/workload/workload.h"

#include <map>

namespace toroscope {

struct RunningJob {
    JobId job{};
    Time start{};
    Time end{}; ///< on a grid, at its present pace
    Time estimatedEnd{};
    PlacementPtr placement;
};

/// Which jobs run, and which parts that leaves. The only place where parts change hands.
class Occupancy {
public:
    /// Orders jobs by a time, and then by when they started.
    using Key = std::pair<Time, std::int64_t>;

    explicit Occupancy(const Machine& machine);

    const PartSet& available() const { return m_available; }
    const PartSet& down() const { return m_down; }
    /// Parts that jobs still hold, and that go down when they are released.
    const PartSet& draining() const { return m_draining; }
    int freeUnits() const { return m_freeUnits; }
    int downUnits() const { return m_downUnits; }
    int unitsIn(const PartSet& parts) const { return parts.countInWords((m_unitCount + 63) / 64); }
    const std::map<Key, RunningJob>& byEstimatedEnd() const { return m_running; }
    const RunningJob* nextToEnd() const;
    const RunningJob* find(JobId job) const;
    const RunningJob* holderOf(PartId part) const;

    /// Where each job ran that a failure has stopped, until it starts again or is forgotten.
    const std::map<JobId, PlacementPtr>& vacated() const { return m_vacated; }
    void noteVacated(JobId job, PlacementPtr placement) { m_vacated[job] = std::move(placement); }
    void forgetVacated(JobId job) { m_vacated.erase(job); }
    /// Counts every change, and `releases` those that may let a refused job fit.
    std::int64_t changes() const { return m_changes; }
    std::int64_t releases() const { return m_releases; }

    /// Throws std::logic_error unless all the placement's parts are available.
    void start(RunningJob job);
    RunningJob release(const RunningJob& job);
    void moveEnd(JobId job, Time end) { setEnd(*m_running.find(m_keys.at(job)), end); }
    /// Gives each job the end that `endOf(job)` returns.
    template <typename EndOf>
    void moveEnds(const EndOf& endOf) {
        for (auto& entry : m_running)
            setEnd(entry, endOf(entry.second));
    }
    /// A part that a job holds is left draining.
    void takeDown(PartId part);
    void bringUp(PartId part);
    /// Adds to `parts` what releasing the job would make available, and returns how many units.
    int addFreedBy(const RunningJob& job, PartSet& parts) const;
    int unitsFreedBy(const RunningJob& job) const;

private:
    void setEnd(std::pair<const Key, RunningJob>& job, Time end);
    void setDraining(PartId part, bool draining);

    int m_unitCount;
    PartSet m_available;
    PartSet m_down;
    PartSet m_draining;
    int m_drainingCount = 0;
    int m_freeUnits;
    int m_downUnits = 0;
    std::map<Key, RunningJob> m_running;
    std::map<Key, Time> m_estimatedEndByEnd;
    std::map<JobId, Key> m_keys; ///< into m_running
    std::map<JobId, PlacementPtr> m_vacated;
    std::int64_t m_changes = 0;
    std::int64_t m_releases = 0;
};

} // namespace toroscope
