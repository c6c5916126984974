#include "core/engine/pod/pod_traffic.h"

#include "core/machine/grid/clock_limit.h"
#include "core/machine/pod/pod_machine.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace toroscope {

Time PodTraffic::workDone(JobId job, Time now) const {
    const Progress& progress = m_jobs.at(job);
    const Time worked = std::max(now - progress.since, Time::zero());
    if (paceOf(progress) == 1) return progress.done + worked;
    return progress.done + Time{std::llround(static_cast<double>(worked.count()) * m_pace)};
}

Time PodTraffic::timeOfWork(JobId job, Time work) const {
    const Progress& progress = m_jobs.at(job);
    return timeWithinClock(progress.since,
                           static_cast<double>((work - progress.done).count()) / paceOf(progress));
}

double PodTraffic::lossOf(const Progress& job, Time now) const {
    return job.slowedChips * (1 - m_pace) * toSeconds(std::max(now - job.since, Time::zero()));
}

double PodTraffic::unitSecondsLost(Time now) const {
    double lost = m_lost;
    for (const auto& [job, progress] : m_jobs)
        lost += lossOf(progress, now);
    return lost;
}

void PodTraffic::start(JobId id, const Job& /*job*/, PlacementPtr placement, Time workKept,
                       Time now) {
    const int chips = placement->unitCount;
    const Progress progress{now, workKept, chips >= pod::kChipsInCube ? chips : 0};
    m_jobs[id] = progress;
    if (paceOf(progress) != 1) m_repaced.push_back(id);
}

JobId PodTraffic::beginCommunicating(Time /*now*/) {
    throw std::logic_error("jobs on a pod have no phase of communication");
}

void PodTraffic::remove(JobId job, Time now) {
    m_lost += lossOf(m_jobs.extract(job).mapped(), now);
}

void PodTraffic::reroute(const PartSet& down, Time now) {
    const double pace = PodMachine::paceWith(down);
    if (pace == m_pace) return;
    for (auto& [job, progress] : m_jobs) {
        if (progress.slowedChips == 0) continue;
        m_lost += lossOf(progress, now);
        progress.done = workDone(job, now);
        progress.since = std::max(progress.since, now);
        m_repaced.push_back(job);
    }
    m_pace = pace;
}

} // namespace toroscope
