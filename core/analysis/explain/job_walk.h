#pragma once

#include "core/engine/history.h"
#include "core/policy/allocate/walk.h"

namespace toroscope {

/// A row of the task list.
struct Task {
    JobId job;
    int nodes;
    std::string holding; ///< "pages 0-3 8"
};

/// A start or a release, step by step, worked out again from the state before it.
struct JobWalk {
    RunSetupPtr setup;
    Moment before; ///< the state on which to draw the walk's frames
    Step step;
    AllocationWalk walk;
    std::vector<PartId> ranks;    ///< all the job's nodes
    std::vector<Task> otherTasks; ///< in the order in which they started
    JobColours colours;

    bool isRelease() const { return step.kind != StepKind::Start; }
    /// The task list after one of the walk's steps: the others, then this job's row while it has
    /// one.
    std::vector<Task> tasksAt(std::size_t walkStep) const;
};

/// Whether a step of a run can be walked through: it starts or releases a job.
bool canWalk(const RunSetup& setup, const Step& step);

/// `index` must be that of a step that canWalk.
JobWalk walkStep(const History& history, std::size_t index);

} // namespace toroscope
