#pragma once

#include "core/engine/history.h"
#include "core/engine/traffic.h"

namespace toroscope {

/// One moment of a run, immutable, for every view to draw.
struct Snapshot {
    RunSetupPtr setup;
    std::size_t step = 0; ///< how many steps have happened
    Time time{};
    std::vector<RunningJob> running; ///< by estimated end
    PartSet available;               ///< free and working
    int waitingJobs = 0;
    std::optional<JobId> head;
    /// The largest job that the allocator could place now; null when there is none.
    PlacementPtr largestFit;
    double fragmentation = 0;
    Summary summary;
    History history; ///< all that has been simulated, which may reach past `step`

    PartSet down;                        ///< with the nodes that are cut off
    std::map<PartId, Time> outages;      ///< parts that are down or draining, and until when
    std::map<int, int> waitingByRequest; ///< how many jobs wait, for each of Workload::requests
    std::shared_ptr<const LinkTraffic> traffic; ///< null unless the machine is a grid

    const Machine& machine() const { return *setup->machine; }
    const Workload& workload() const { return *setup->workload; }
    Moment moment() const { return {step, time}; }
    /// The step that led here; null at the very start.
    const Step* lastStep() const { return step == 0 ? nullptr : &history.steps()[step - 1]; }
    int busyUnits() const;
    const RunningJob* find(JobId job) const;
    const RunningJob* holderOf(PartId part) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

} // namespace toroscope
