#pragma once

#include "core/machine/grid/grid.h"
#include "core/policy/allocate/stepwise.h"

namespace toroscope {

/// What the allocators of grid machines share. They hand out nodes, and never links.
class GridAllocator : public StepwiseAllocator {
public:
    explicit GridAllocator(const AllocatorContext& context) : m_grid(*context.machine->grid()) {}

    void walkRelease(const PartSet& available, std::span<const PartId> nodes,
                     AllocationWalk& walk) const override;
    Request largestRequest(const PartSet& available) const override {
        return {freeNodes(available)};
    }
    std::string holdingText(std::span<const PartId> nodes) const override;
    bool fits(const Question& question) const override {
        return freeNodes(question.available) >= question.request.units;
    }
    bool anyUnitsWillDo() const override { return true; }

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
