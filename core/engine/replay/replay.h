#pragma once

#include "core/engine/replay/node_map.h"
#include "core/policy/schedule/scheduler.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace toroscope {

/// The value of `allocator` that asks for a replay.
inline constexpr std::string_view kAsLogged = "as-logged";

struct LoggedStart {
    Time time = kNever;
    PlacementPtr placement; ///< null for a job that is not from the log
};

/// What really happened: when and where each job of a run started. No two of them collide.
struct Replay {
    std::vector<LoggedStart> starts; ///< by job, for those that arrive from the workload
    std::vector<JobId> inOrder;      ///< of starting
    /// The first thing that the log does not have: an event, a random failure, another job, or a
    /// start that would run into a maintenance window; or `takeover-at`. The log's starts at that
    /// very instant still happen where they can, ahead of the scheduler's.
    Time takeover = kNever;
    NodeMap hosts;
    std::map<std::string, std::string> leftOut; ///< why a job cannot be replayed, by its id

    const LoggedStart& startOf(JobId job) const { return starts[indexOf(job)]; }
    /// Whether that is where the log has the job, which may be any job of the run.
    bool isLogged(JobId job, const Placement& placement) const {
        return indexOf(job) < starts.size() && startOf(job).placement &&
               *startOf(job).placement == placement;
    }
};

/// The part of a simulation that stands in for the scheduler, and starts jobs as the log did.
class LogFollower {
public:
    explicit LogFollower(std::shared_ptr<const Replay> replay) : m_replay(std::move(replay)) {}

    /// For a replay of the same starts that takes over at another time.
    void adopt(std::shared_ptr<const Replay> replay) { m_replay = std::move(replay); }
    /// Of the next start, or of the takeover.
    Time nextTime(Time now) const;
    std::optional<StartJob> nextStart(const Situation& situation);
    bool isOverAt(Time now) const { return now >= m_replay->takeover; }

private:
    std::shared_ptr<const Replay> m_replay;
    std::size_t m_next = 0; ///< index into Replay::inOrder
};

} // namespace toroscope
