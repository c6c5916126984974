#include "core/engine/snapshot.h"

#include <algorithm>

namespace toroscope {

int Snapshot::busyUnits() const {
    int units = 0;
    for (const RunningJob& job : running)
        units += job.placement->unitCount;
    return units;
}

const RunningJob* Snapshot::find(JobId job) const {
    const auto found = std::ranges::find(running, job, &RunningJob::job);
    return found == running.end() ? nullptr : &*found;
}

const RunningJob* Snapshot::holderOf(PartId part) const {
    const auto found = std::ranges::find_if(
        running, [=](const RunningJob& job) { return job.placement->parts.contains(part); });
    return found == running.end() ? nullptr : &*found;
}

} // namespace toroscope
