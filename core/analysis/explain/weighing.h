#pragma once

#include "core/analysis/explain/obstacles.h"
#include "core/engine/run_setup.h"
#include "core/policy/allocate/outlook.h"
#include "core/policy/allocate/trace.h"

namespace toroscope {

class Simulation;

/// One question put to the allocator again, with a trace attached.
struct Weighing {
    /// The job waits in `state`, and is asked about at `time`, which is before the next step or at
    /// it. `reserved` is a partition that the job may not touch.
    Weighing(const Simulation& state, JobId asking, Time time, PlacementPtr reserved = nullptr);

    RunSetupPtr setup;
    JobId job;
    WaitingJob waiting;
    std::shared_ptr<const Simulation> before;
    Outlook outlook; ///< of `before`
    PlacementPtr keptOff;
    PartList closed; ///< the units that coming maintenance windows close to the job
    PartSet available;
    Trace trace;
    std::optional<Placement> answer;

    const Machine& machine() const { return *setup->machine; }
    const Request& request() const { return setup->workload->requestOf(job); }
    const Occupancy& occupancy() const;
    /// Exactly what a start would ask, or did. It refers to this weighing.
    Question question() const {
        return outlook.question(waiting, available, Purpose::Start, keptOff.get());
    }
    const Candidate* chosen() const;
    /// The candidate's cheapest wiring among `parts`, in the pinned order if there is one.
    std::optional<Placement> wire(const Candidate& candidate, const PartSet& parts) const;
};

/// A candidate in full, for drawing and for reading.
struct CandidateStory {
    Placement ghost; ///< with the links that it would take, or need; none if its units are taken
    std::optional<Placement> freeBox;
    Blockers blockers;
    std::vector<PartId> blockingParts;
    std::string place;
    std::string why; ///< "link x:0,3:2-4 held by job 7"
};

// For both, `candidate` must be one of the weighing's own, and not a copy.
/// "x 0-2, y 0, z 3", or "nodes 0-3 8-11"
std::string placeText(const Weighing& weighing, const Candidate& candidate);
CandidateStory storyOf(const Weighing& weighing, const Candidate& candidate);

struct SecondOpinion {
    std::optional<Placement> placement;
    /// This allocator refuses, though a valid placement exists.
    bool missesAPlacement = false;
    std::string text;
};

/// Asks another allocator the same question.
SecondOpinion secondOpinion(const Weighing& weighing, std::string_view allocatorName);

/// Some valid placement, by exhaustive search, whatever the run's allocator would say.
std::optional<Placement> anyValidPlacement(const RunSetup& setup, const Question& question);

} // namespace toroscope
