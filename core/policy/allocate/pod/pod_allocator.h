#pragma once

#include "core/machine/pod/pod_machine.h"
#include "core/policy/allocate/registry.h"
#include "core/policy/allocate/stepwise.h"
#include "core/policy/allocate/walk.h"

namespace toroscope {

/// What the allocators of a pod share. They differ only in which whole cubes a torus may have.
class PodAllocator : public StepwiseAllocator {
public:
    explicit PodAllocator(const AllocatorContext& context)
        : m_machine(context.machine), m_pod(*podOf(*m_machine)) {}

    std::optional<Placement> place(const Question& question, AllocationWalk* walk) const final;
    bool fits(const Question& question) const final;
    void walkRelease(const PartSet& available, std::span<const PartId> nodes,
                     AllocationWalk& walk) const final;
    Request largestRequest(const PartSet& available) const final;
    std::string holdingText(std::span<const PartId> nodes) const final {
        return pod::chipsText(nodes);
    }

protected:
    const PodMachine& machine() const { return m_pod; }
    virtual bool fitsTorus(const PartSet& available, const Request& request) const = 0;
    virtual std::optional<Placement> placeTorus(const Question& question,
                                                AllocationWalk* walk) const = 0;

    static Sides sidesOf(const Request& request) {
        return {request.shape[0], request.shape[1], request.shape[2]};
    }
    static std::vector<PartId> chipsOf(std::span<const int> cubes);
    /// Begins a walk whose line 0 counts the whole cubes, and says whether there are enough.
    bool beginWithWholeCubes(const Question& question, std::span<const std::string_view> code,
                             AllocationWalk& walk) const;
    /// Takes the cubes out of the list that beginWithWholeCubes made.
    static void takeCubes(std::span<const int> cubes, AllocationWalk& walk);

private:
    std::optional<Placement> placeMesh(const Question& question, AllocationWalk* walk) const;

    MachinePtr m_machine;
    const PodMachine& m_pod;
};

} // namespace toroscope
