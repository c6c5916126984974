#pragma once

#include "core/policy/allocate/occupancy.h"

#include <functional>

namespace toroscope {

/// What stands in a job's way.
struct Blockers {
    std::vector<JobId> jobs;
    std::vector<PartId> failed;
    bool reservation = false;
    bool maintenance = false; ///< a coming window

    bool empty() const { return jobs.empty() && failed.empty() && !reservation && !maintenance; }
};

/// Everything that keeps parts from a job: running jobs, failures, and perhaps a reservation, or
/// the units that coming maintenance windows close to it.
class Obstacles {
public:
    Obstacles(const Occupancy& occupancy, const PlacementPtr& keptOff, const PartList& closed = {});

    /// Those that hold any of `parts`.
    Blockers holding(const PartList& parts) const;

    struct Clearing {
        Blockers blockers;
        PartSet available; ///< once the blockers are gone
    };
    /// Blockers none of which can be spared: without them `works`. It must hold of `best`.
    /// Given the choice, it blames failed parts, and then the jobs that are soonest to end.
    Clearing clear(PartSet best, const std::function<bool(const PartSet&)>& works) const;

private:
    struct Obstacle {
        PartList parts;
        std::optional<JobId> job;
        std::optional<PartId> failed;
        bool isWindow = false;
        void blame(Blockers& blockers) const;
    };

    std::vector<Obstacle> m_obstacles;
};

} // namespace toroscope
