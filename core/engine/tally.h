#pragma once

#include "core/engine/summary.h"

namespace toroscope {

/// The running sums behind a Summary. Small, so that every checkpoint has its own.
class Tally {
public:
    /// Time before `from`, and jobs submitted before it, stay out of the metrics.
    Tally(int unitCount, Time from) : m_unitCount(unitCount), m_from(from), m_until(from) {}

    void addUsage(const Usage& usage, Time until);
    void addCompleted(const Job& job, Time firstStart, Time finish, Time held);
    void addKilled() { ++m_killed; }
    void addPartFailure(bool isUnit) { ++(isUnit ? m_unitFailures : m_linkFailures); }
    void addJobFailure(int units, Time lost) {
        ++m_jobFailures;
        m_lostUnitSeconds += units * toSeconds(lost);
    }

    Summary summary() const;

private:
    struct WaitSum {
        int jobs = 0;
        double seconds = 0;
    };

    int m_unitCount;
    Time m_from;
    Time m_until;
    CapacityShares m_unitSeconds{};
    int m_completed = 0;
    int m_killed = 0;
    int m_linkFailures = 0;
    int m_unitFailures = 0;
    int m_jobFailures = 0;
    double m_lostUnitSeconds = 0;
    double m_timesHeld = 0;
    double m_turnarounds = 0;
    double m_slowdowns = 0;
    std::array<WaitSum, 22> m_waits{}; ///< for sizes 1, 2, 3–4, 5–8 and so on
};

/// Collects every measured job's wait from the steps of a run.
class WaitCollector {
public:
    WaitCollector(const Workload& workload, Time from);

    void add(const Step& step);
    /// By nearest rank, in seconds; 0 with no jobs.
    double percentile95();

private:
    const Workload& m_workload;
    Time m_from;
    std::vector<Time> m_firstStarts;
    std::vector<Time> m_waits;
};

} // namespace toroscope
