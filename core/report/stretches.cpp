#include "core/report/stretches.h"

#include <unordered_map>

namespace toroscope {

std::vector<Stretch> stretchesOf(const StepLog& steps) {
    std::vector<Stretch> stretches;
    std::unordered_map<JobId, std::size_t> open;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const Step& step = steps[index];
        if (step.kind == StepKind::Communicate)
            stretches[open.at(step.job)].communicatesFrom = step.time;
        if (!step.placement) continue;
        if (step.kind == StepKind::Start) {
            open[step.job] = stretches.size();
            stretches.push_back({step.job, step.time, steps.back().time, step.placement, false,
                                 step.startedBy == StartedBy::Move});
        } else if (const auto ended = open.extract(step.job)) {
            stretches[ended.mapped()].end = step.time;
            stretches[ended.mapped()].isOpen = false;
            stretches[ended.mapped()].completed = step.kind == StepKind::Finish;
            if (step.undoesStart) stretches[ended.mapped()].placement.reset();
        }
    }
    std::erase_if(stretches, [](const Stretch& stretch) { return !stretch.placement; });
    return stretches;
}

} // namespace toroscope
