#include "core/analysis/explain/obstacles.h"

#include <algorithm>

namespace toroscope {

Obstacles::Obstacles(const Occupancy& occupancy, const PlacementPtr& keptOff,
                     const PartList& closed) {
    for (const auto& [key, running] : occupancy.byEstimatedEnd())
        m_obstacles.push_back({running.placement->parts, running.job});
    std::ranges::reverse(m_obstacles);
    if (keptOff) m_obstacles.push_back({keptOff->parts});
    if (!closed.empty()) m_obstacles.push_back({.parts = closed, .isWindow = true});
    // A draining part would go down as its job left, so it is an obstacle besides the job.
    for (const PartSet* parts : {&occupancy.down(), &occupancy.draining()}) {
        for (const PartId part : parts->ids()) {
            m_obstacles.push_back({.failed = part});
            m_obstacles.back().parts.add(part);
        }
    }
}

void Obstacles::Obstacle::blame(Blockers& blockers) const {
    if (job) {
        blockers.jobs.insert(blockers.jobs.begin(), *job);
    } else if (failed) {
        blockers.failed.push_back(*failed);
    } else {
        (isWindow ? blockers.maintenance : blockers.reservation) = true;
    }
}

Blockers Obstacles::holding(const PartList& parts) const {
    Blockers blockers;
    for (const Obstacle& obstacle : m_obstacles)
        if (obstacle.parts.intersects(parts)) obstacle.blame(blockers);
    return blockers;
}

Obstacles::Clearing Obstacles::clear(PartSet best,
                                     const std::function<bool(const PartSet&)>& works) const {
    Clearing clearing{{}, std::move(best)};
    for (const Obstacle& obstacle : m_obstacles) {
        PartSet with = clearing.available;
        with.remove(obstacle.parts);
        if (works(with)) {
            clearing.available = std::move(with);
        } else {
            obstacle.blame(clearing.blockers);
        }
    }
    return clearing;
}

} // namespace toroscope
