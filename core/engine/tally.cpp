#include "core/engine/tally.h"

#include <algorithm>

namespace toroscope {

double percentile95Of(std::vector<Time>& waits) {
    if (waits.empty()) return 0;
    const auto rank = waits.begin() + (waits.size() * 95 + 99) / 100 - 1;
    std::ranges::nth_element(waits, rank);
    return toSeconds(*rank);
}

Tally::Tally(int unitCount, Time from)
    : m_unitCount(unitCount), m_from(from), m_now{from}, m_atLastArrival{from}, m_atLastJob{from} {}

void Tally::addUsage(const Usage& usage, Time until) {
    if (until <= m_now.until) return;
    usage.addTo(m_now.unitSeconds, m_unitCount, toSeconds(until - m_now.until));
    m_now.until = until;
}

void Tally::addCompleted(const Job& job, Time firstStart, Time finish, Time held) {
    ++m_completed;
    m_atLastJob = m_now;
    if (job.submit < m_from) return;
    ++m_completedAndMeasured;
    m_timesHeld += toSeconds(held);
    addTimes(job, firstStart, finish);
}

void Tally::addKilled() {
    ++m_killed;
    m_atLastJob = m_now;
}

void Tally::addTimedOut(const Job& job, Time firstStart, Time end) {
    addKilled();
    ++m_timedOut;
    if (job.submit >= m_from) addTimes(job, firstStart, end);
}

void Tally::endAtLastJob() {
    if (m_atLastJob.until > m_from) m_now = m_atLastJob;
}

void Tally::addStranded(const Job& job, Time firstStart, Time end) {
    if (job.submit >= m_from) addTimes(job, std::min(firstStart, end), end);
}

void Tally::addTimes(const Job& job, Time firstStart, Time end) {
    constexpr double kShortestRun = 10;
    const double turnaround = toSeconds(end - job.submit);
    m_turnarounds += turnaround;
    m_slowdowns += std::max(1.0, turnaround / std::max(toSeconds(job.run), kShortestRun));
    WaitSum& waits = m_waits.at(std::bit_width(static_cast<unsigned>(job.size - 1)));
    ++waits.jobs;
    waits.seconds += toSeconds(firstStart - job.submit);
}

CapacityShares Tally::sharesOf(const Totals& totals) const {
    CapacityShares shares{};
    if (const double seconds = toSeconds(totals.until - m_from); seconds > 0) {
        std::ranges::transform(totals.unitSeconds, shares.begin(), [&](double unitSeconds) {
            return unitSeconds / (seconds * m_unitCount);
        });
    } else {
        shares[static_cast<int>(Capacity::NoDemand)] = 1;
    }
    return shares;
}

Summary Tally::summary() const {
    Summary summary;
    summary.jobsCompleted = m_completed;
    summary.jobsKilled = m_killed;
    summary.linkFailures = m_linkFailures;
    summary.unitFailures = m_unitFailures;
    summary.jobFailures = m_jobFailures;
    summary.lostUnitHours = m_lostUnitSeconds / 3600;
    summary.jobsTimedOut = m_timedOut;
    summary.preemptions = m_preemptions;
    summary.preemptedUnitHours = m_preemptedUnitSeconds / 3600;
    summary.moves = m_moves;
    summary.makespan = toSeconds(m_now.until - m_from);
    summary.tail = toSeconds(m_now.until - m_atLastArrival.until);
    summary.capacity = sharesOf(m_now);
    summary.utilization = utilizationOf(summary.capacity);
    if (m_atLastArrival.until > m_from)
        summary.utilizationToLastArrival = utilizationOf(sharesOf(m_atLastArrival));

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
        summary.meanTurnaround = m_turnarounds / all.jobs;
        summary.meanBoundedSlowdown = m_slowdowns / all.jobs;
    }
    if (m_completedAndMeasured > 0) summary.meanRunning = m_timesHeld / m_completedAndMeasured;
    if (m_spans > 0) summary.meanSpan = m_spans / m_completedAndMeasured;
    return summary;
}

WaitCollector::WaitCollector(const RunSetup& setup)
    : m_workload(*setup.workload), m_from(setup.measuredFrom()),
      m_firstStarts(m_workload.jobs.size(), kNever), m_byUser(m_workload.users.names().size() + 1),
      m_byQueue(m_workload.queues.names().size() + 1) {}

void WaitCollector::add(const Step& step) {
    if (step.kind == StepKind::Start) {
        Time& firstStart = m_firstStarts[indexOf(step.job)];
        firstStart = std::min(firstStart, step.time);
    } else if (step.undoesStart) {
        m_firstStarts[indexOf(step.job)] = kNever;
    } else if (step.kind == StepKind::Finish || step.timesOut()) {
        addWait(step.job, step.time);
    }
}

void WaitCollector::addStranded(const std::vector<JobId>& jobs, Time end) {
    for (const JobId job : jobs)
        addWait(job, end);
}

void WaitCollector::addWait(JobId job, Time until) {
    const Job& spec = m_workload[job];
    if (spec.submit < m_from) return;
    m_waits.push_back(std::min(m_firstStarts[indexOf(job)], until) - spec.submit);
    const double wait = toSeconds(m_waits.back());
    // One that timed out, or was stranded, did not do it all.
    const Time work = std::min(spec.run, until - spec.submit - m_waits.back());
    for (GroupWait* group : {&m_byUser[spec.owner.user + 1], &m_byQueue[spec.owner.queue + 1]}) {
        ++group->jobs;
        group->meanWait += wait;
        group->longestWait = std::max(group->longestWait, wait);
        group->unitHours += spec.size * toSeconds(work) / 3600;
    }
}

void WaitCollector::complete(Summary& summary) {
    const auto means = [](std::vector<GroupWait> groups) {
        // No job names one.
        if (groups.size() == 1) groups.clear();
        for (int index = 0; index < std::ssize(groups); ++index) {
            groups[index].number = index - 1;
            groups[index].meanWait /= std::max(groups[index].jobs, 1);
        }
        std::erase_if(groups, [](const GroupWait& group) { return group.jobs == 0; });
        std::ranges::stable_sort(groups, std::greater{}, &GroupWait::unitHours);
        return groups;
    };
    summary.p95Wait = percentile95Of(m_waits);
    summary.waitByUser = means(m_byUser);
    summary.waitByQueue = means(m_byQueue);
}

} // namespace toroscope
