#pragma once

#include "core/engine/run_setup.h"
#include "core/engine/summary.h"

namespace toroscope {

/// One moment of a run, immutable, for every view to draw.
struct Snapshot {
    RunSetupPtr setup;
    std::size_t step = 0; ///< how many of `steps` have happened
    Time time{};
    std::vector<RunningJob> running; ///< by estimated end
    PartSet available;               ///< free and working
    int waitingJobs = 0;
    std::optional<JobId> head;
    /// The largest job that the allocator could place now; null when there is none.
    PlacementPtr largestFit;
    double fragmentation = 0;
    Summary summary;
    StepLog steps;             ///< all that has been simulated, which may reach past `step`
    bool simulatedAll = false; ///< `steps` is the whole run

    const Machine& machine() const { return *setup->machine; }
    const Workload& workload() const { return *setup->workload; }
    int busyUnits() const;
    const RunningJob* find(JobId job) const;
    const RunningJob* holderOf(PartId part) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

} // namespace toroscope
