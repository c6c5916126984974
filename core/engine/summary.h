#pragma once

#include "core/engine/step.h"

#include <memory>
#include <string>
#include <vector>

namespace toroscope {

struct ProgramFault;

/// A run is halted at a question that an external allocator failed to answer.
enum class RunStatus : std::uint8_t { Running, Finished, CannotCope, Halted };

struct WaitBySize {
    int smallest; ///< sizes from here to `largest`, as asked for
    int largest;
    int jobs;
    double meanWait;
};

/// The waits of one user's jobs, or of one queue's.
struct GroupWait {
    int number = -1; ///< in the workload's NameTable; −1 for the jobs that name none
    int jobs = 0;
    double meanWait = 0;
    double longestWait = 0;
    double unitHours = 0; ///< the jobs' sizes times their run times
};

/// The metrics of a run so far. Times are seconds. Means cover the jobs, completed or timed out,
/// that were submitted after the warm-up. If a run cannot cope, its makespan and its shares end at
/// its last finish or arrival, and its stranded jobs count with their times until it stopped.
struct Summary {
    RunStatus status = RunStatus::Running;
    int jobsCompleted = 0;
    int jobsKilled = 0;
    double utilization = 0;
    /// Leaves out the tail, in which the machine only empties. Absent if that is all there is.
    std::optional<double> utilizationToLastArrival;
    double makespan = 0;
    double tail = 0; ///< the part of the makespan after the last arrival
    double meanWait = 0;
    double meanRunning = 0; ///< the time for which a job held its units
    double meanTurnaround = 0;
    double meanBoundedSlowdown = 0;
    std::optional<double> meanSpan; ///< the machine's groups that a completed job last ran in
    int linkFailures = 0;
    int unitFailures = 0;
    int jobFailures = 0;
    double lostUnitHours = 0; ///< work that failures undid, and restarts
    int jobsTimedOut = 0;     ///< among the killed
    int preemptions = 0;
    double preemptedUnitHours = 0; ///< work that preemptions undid, and their restarts
    int moves = 0;
    CapacityShares capacity{};
    std::vector<WaitBySize> waitBySize;
    /// Needs every wait, so it is absent from the snapshots of a run that is playing.
    std::optional<double> p95Wait;
    /// Likewise. The largest use comes first. Empty if no job names a user, or a queue.
    std::vector<GroupWait> waitByUser;
    std::vector<GroupWait> waitByQueue;
    std::string cannotCopeCause;
    std::vector<JobId> strandedJobs;
    std::shared_ptr<const ProgramFault> fault; ///< why it is halted

    /// Whether the whole run's utilization says much about how the workload ends.
    bool hasLongTail() const { return utilizationToLastArrival && tail >= makespan / 20; }
};

} // namespace toroscope
