#include "core/engine/tally.h"

#include <algorithm>

namespace toroscope {

void Tally::addUsage(const Usage& usage, Time until) {
    if (until <= m_until) return;
    usage.addTo(m_unitSeconds, m_unitCount, toSeconds(until - m_until));
    m_until = until;
}

void Tally::addCompleted(const Job& job, Time firstStart, Time finish, Time held) {
    ++m_completed;
    if (job.submit < m_from) return;
    constexpr double kShortestRun = 10;
    const double turnaround = toSeconds(finish - job.submit);
    m_timesHeld += toSeconds(held);
    m_turnarounds += turnaround;
    m_slowdowns += std::max(1.0, turnaround / std::max(toSeconds(job.run), kShortestRun));
    WaitSum& waits = m_waits.at(std::bit_width(static_cast<unsigned>(job.size - 1)));
    ++waits.jobs;
    waits.seconds += toSeconds(firstStart - job.submit);
}

Summary Tally::summary() const {
    Summary summary;
    summary.jobsCompleted = m_completed;
    summary.jobsKilled = m_killed;
    summary.linkFailures = m_linkFailures;
    summary.unitFailures = m_unitFailures;
    summary.jobFailures = m_jobFailures;
    summary.lostUnitHours = m_lostUnitSeconds / 3600;
    summary.makespan = toSeconds(m_until - m_from);

    if (summary.makespan > 0) {
        std::ranges::transform(m_unitSeconds, summary.capacity.begin(), [&](double unitSeconds) {
            return unitSeconds / (summary.makespan * m_unitCount);
        });
    } else {
        summary.capacity[static_cast<int>(Capacity::NoDemand)] = 1;
    }
    for (const Capacity held : {Capacity::Used, Capacity::Rounding, Capacity::Redone})
        summary.utilization += summary.capacity[static_cast<int>(held)];

    WaitSum all;
    for (int power = 0; power < std::ssize(m_waits); ++power) {
        const auto [jobs, seconds] = m_waits[power];
        if (jobs == 0) continue;
        summary.waitBySize.push_back({(1 << power) / 2 + 1, 1 << power, jobs, seconds / jobs});
        all.jobs += jobs;
        all.seconds += seconds;
    }
    if (all.jobs > 0) {
        summary.meanWait = all.seconds / all.jobs;
        summary.meanRunning = m_timesHeld / all.jobs;
        summary.meanTurnaround = m_turnarounds / all.jobs;
        summary.meanBoundedSlowdown = m_slowdowns / all.jobs;
    }
    return summary;
}

WaitCollector::WaitCollector(const Workload& workload, Time from)
    : m_workload(workload), m_from(from), m_firstStarts(workload.jobs.size(), kNever) {}

void WaitCollector::add(const Step& step) {
    if (step.kind == StepKind::Start) {
        Time& firstStart = m_firstStarts[indexOf(step.job)];
        firstStart = std::min(firstStart, step.time);
    } else if (step.kind == StepKind::Finish && m_workload[step.job].submit >= m_from) {
        m_waits.push_back(m_firstStarts[indexOf(step.job)] - m_workload[step.job].submit);
    }
}

double WaitCollector::percentile95() {
    if (m_waits.empty()) return 0;
    const auto rank = m_waits.begin() + (m_waits.size() * 95 + 99) / 100 - 1;
    std::ranges::nth_element(m_waits, rank);
    return toSeconds(*rank);
}

} // namespace toroscope
