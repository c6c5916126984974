#pragma once

#include "core/engine/run_setup.h"
#include "core/engine/summary.h"

namespace toroscope {

/// By nearest rank, in seconds; 0 with no waits. Reorders them.
double percentile95Of(std::vector<Time>& waits);

/// The running sums behind a Summary. Small, so that every checkpoint has its own.
class Tally {
public:
    /// Time before `from`, and jobs submitted before it, stay out of the metrics.
    Tally(int unitCount, Time from);

    void addUsage(const Usage& usage, Time until);
    void addArrival() { m_atLastArrival = m_atLastJob = m_now; }
    void addCompleted(const Job& job, Time firstStart, Time finish, Time held);
    /// Of a completed job, on a machine that has groups.
    void addSpan(const Job& job, int groups) { m_spans += job.submit < m_from ? 0 : groups; }
    void addKilled();
    /// It counts as killed, but its times count too: it had all that it asked for.
    void addTimedOut(const Job& job, Time firstStart, Time end);
    void addPreemption(int units, Time lost) {
        ++m_preemptions;
        m_preemptedUnitSeconds += units * toSeconds(lost);
    }
    void addMove() { ++m_moves; }
    void addPartFailure(bool isUnit) { ++(isUnit ? m_unitFailures : m_linkFailures); }
    void addJobFailure(int units, Time lost) {
        ++m_jobFailures;
        m_lostUnitSeconds += units * toSeconds(lost);
    }

    /// Counts a job that never finishes with its times until `end`. It may have no first start.
    void addStranded(const Job& job, Time firstStart, Time end);
    /// Forgets the usage since a job last arrived or ended, unless there is no other. How long a
    /// stuck run stands idle says when we gave up on it, and nothing about the machine.
    void endAtLastJob();

    Summary summary() const;

private:
    struct Totals {
        Time until{};
        CapacityShares unitSeconds{};
    };
    struct WaitSum {
        int jobs = 0;
        double seconds = 0;
    };

    void addTimes(const Job& job, Time firstStart, Time end);
    CapacityShares sharesOf(const Totals& totals) const;

    int m_unitCount;
    Time m_from;
    Totals m_now;
    Totals m_atLastArrival;
    Totals m_atLastJob; ///< when one last arrived, finished or was killed
    int m_completed = 0;
    int m_killed = 0;
    int m_completedAndMeasured = 0;
    int m_linkFailures = 0;
    int m_unitFailures = 0;
    int m_jobFailures = 0;
    int m_timedOut = 0;
    int m_preemptions = 0;
    int m_moves = 0;
    double m_lostUnitSeconds = 0;
    double m_preemptedUnitSeconds = 0;
    double m_timesHeld = 0;
    double m_spans = 0;
    double m_turnarounds = 0;
    double m_slowdowns = 0;
    std::array<WaitSum, 22> m_waits{}; ///< for sizes 1, 2, 3–4, 5–8 and so on
};

/// Collects every measured job's wait from the steps of a run.
class WaitCollector {
public:
    explicit WaitCollector(const RunSetup& setup);

    void add(const Step& step);
    /// For the jobs that a run left when it stopped at `end`.
    void addStranded(const std::vector<JobId>& jobs, Time end);
    /// Fills in the figures that need every wait.
    void complete(Summary& summary);

private:
    void addWait(JobId job, Time until);

    const Workload& m_workload;
    Time m_from;
    std::vector<Time> m_firstStarts;
    std::vector<Time> m_waits;
    std::vector<GroupWait> m_byUser; ///< from number −1, with sums in place of means
    std::vector<GroupWait> m_byQueue;
};

} // namespace toroscope
