#pragma once

#include "core/policy/allocate/registry.h"
#include "core/policy/allocate/walk.h"

namespace toroscope {

/// An allocator that explains itself by the steps that it takes, and not by a list of candidates.
class StepwiseAllocator : public Allocator {
public:
    /// Records its steps in `walk`, unless that is null. The answer is the same either way.
    virtual std::optional<Placement> place(const Question& question,
                                           AllocationWalk* walk) const = 0;
    /// Records how `nodes`, in rank order, rejoin what is available.
    virtual void walkRelease(const PartSet& available, std::span<const PartId> nodes,
                             AllocationWalk& walk) const = 0;
    /// The largest request that fits; of no units if there is none.
    virtual Request largestRequest(const PartSet& available) const = 0;
    /// A job's entry in the task list: "nodes 0-3 8".
    virtual std::string holdingText(std::span<const PartId> nodes) const = 0;

    std::optional<Placement> propose(const Question& question, Trace* /*trace*/) const final {
        return place(question, nullptr);
    }
    const StepwiseAllocator* stepwise() const final { return this; }
};

} // namespace toroscope
