#pragma once

#include "core/engine/run_setup.h"
#include "core/policy/allocate/occupancy.h"

#include <set>

namespace toroscope {

/// How far the jobs that failures have stopped had got. Other jobs have no entry.
class LostWork {
public:
    /// The work that the job's next or current stretch builds on.
    Time workKept(JobId job) const;
    std::optional<Time> firstStart(JobId job) const;
    /// How long its earlier stretches were.
    Time timeHeld(JobId job) const;
    /// For how long its next or current stretch only restarts.
    Time restartOf(JobId job) const;
    /// The running jobs that are still restarting or repeating lost work, by when they will have
    /// caught up.
    const std::set<std::pair<Time, JobId>>& redoing() const { return m_redoing; }
    bool isRedoing(JobId job) const;

    /// Returns the time lost by stopping the job now with `done` of its work done: the work undone,
    /// and a restart.
    Time noteStop(const RunningJob& running, Time now, Time done, const FailureModel& model);
    void noteStart(JobId job, Time now);
    /// For when paces change. `timeOfWork(job, work)` is when the job will have done that much.
    void moveCatchUps(const std::function<Time(JobId, Time)>& timeOfWork);
    void endRedoing(JobId job);
    void forget(JobId job) { m_progress.erase(job); }

private:
    struct Progress {
        Time firstStart{};
        Time kept{};
        Time reached{}; ///< the most that any stretch got done
        Time caughtUpAt = kNever;
        Time held{};
        Time restart{};
    };

    std::map<JobId, Progress> m_progress;
    std::set<std::pair<Time, JobId>> m_redoing;
};

} // namespace toroscope
