#pragma once

#include "core/policy/allocate/grid/walk.h"
#include "core/policy/allocate/registry.h"

namespace toroscope {

/// What the allocators of grid machines share. They hand out nodes, and never links.
class GridAllocator : public Allocator {
public:
    explicit GridAllocator(const AllocatorContext& context) : m_grid(*context.machine->grid()) {}

    /// Records its steps in `walk`, unless that is null. The answer is the same either way.
    virtual std::optional<Placement> place(const Question& question,
                                           AllocationWalk* walk) const = 0;
    /// Records how `nodes`, in rank order, rejoin what is available.
    virtual void walkRelease(const PartSet& available, std::span<const PartId> nodes,
                             AllocationWalk& walk) const;
    /// The largest request that fits; of no units if there is none.
    virtual Request largestRequest(const PartSet& available) const {
        return {freeNodes(available)};
    }
    /// A job's entry in the task list: "nodes 0-3 8".
    virtual std::string holdingText(std::span<const PartId> nodes) const;

    std::optional<Placement> propose(const Question& question, Trace* /*trace*/) const final {
        return place(question, nullptr);
    }
    bool fits(const Question& question) const override {
        return freeNodes(question.available) >= question.request.units;
    }
    bool anyUnitsWillDo() const override { return true; }
    const GridAllocator* asGrid() const final { return this; }

protected:
    const Grid& grid() const { return m_grid; }
    int freeNodes(const PartSet& available) const {
        return available.countInWords(m_grid.nodeWords());
    }
    /// `available` without its links.
    PartSet nodesIn(const PartSet& available) const;
    Placement placementOf(std::span<const PartId> nodes, RankOrder order) const;
    /// Adds a list of nodes to the walk, and returns its index.
    int addNodeList(AllocationWalk& walk, std::string title, PartSet nodes) const;
    /// Begins a walk whose line 0 checks the count of free nodes, and says whether there are
    /// enough.
    bool hasEnoughNodes(const Question& question, std::span<const std::string_view> code,
                        AllocationWalk* walk) const;

private:
    Grid m_grid;
};

} // namespace toroscope
