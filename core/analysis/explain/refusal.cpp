#include "core/analysis/explain/refusal.h"

#include "core/policy/allocate/stepwise.h"

namespace toroscope {

std::string refusalOf(const Allocator& allocator, const MachinePtr& machine,
                      const Question& question) {
    const StepwiseAllocator* stepwise = allocator.stepwise();
    AllocationWalk walk(machine);
    if (stepwise == nullptr || stepwise->place(question, &walk) || walk.size() == 0) return {};
    return walk.sentenceAt(walk.size() - 1);
}

} // namespace toroscope
