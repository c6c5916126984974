#pragma once

#include "core/allocate/trace.h"
#include "core/engine/run_setup.h"
#include "core/explain/obstacles.h"
#include "core/schedule/queue.h"

namespace toroscope {

/// One question put to the allocator again, with a trace attached.
struct Weighing {
    /// `reserved` is a partition that the job may not touch.
    Weighing(RunSetupPtr runSetup, const WaitingJob& asking, Occupancy state,
             PlacementPtr reserved = nullptr);

    RunSetupPtr setup;
    JobId job;
    std::uint64_t attempt;
    Occupancy occupancy;
    PlacementPtr keptOff;
    PartSet available;
    Trace trace;
    std::optional<Placement> answer;

    const Machine& machine() const { return *setup->machine; }
    const Request& request() const { return setup->workload->requestOf(job); }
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
    std::string why; ///< "link x:0,3:2-4 held by job 7"
};

CandidateStory storyOf(const Weighing& weighing, const Candidate& candidate);

/// "x 0-2, y 0 1 5, z 3"
std::string positionsText(const PositionSets& sets);
/// "3×2×1"
std::string sidesText(const Sides& sides);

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
