#include "core/analysis/explain/job_walk.h"

#include "core/engine/simulation.h"
#include "core/policy/allocate/stepwise.h"

namespace toroscope {
namespace {

Task taskOf(const RunSetup& setup, JobId job, std::span<const PartId> nodes) {
    return {job, static_cast<int>(nodes.size()), setup.allocator->stepwise()->holdingText(nodes)};
}

std::vector<Task> tasksBesides(JobId job, const Simulation& state) {
    std::map<std::int64_t, Task> byStart;
    for (const auto& [key, running] : state.occupancy().byEstimatedEnd())
        if (running.job != job)
            byStart.emplace(key.second,
                            taskOf(*state.setup(), running.job, running.placement->ranks()));
    std::vector<Task> tasks;
    tasks.reserve(byStart.size());
    for (auto& [start, task] : byStart)
        tasks.push_back(std::move(task));
    return tasks;
}

} // namespace

std::vector<Task> JobWalk::tasksAt(std::size_t walkStep) const {
    std::vector<Task> tasks = otherTasks;
    const bool last = walkStep + 1 == walk.size();
    if (isRelease() ? !last : last) tasks.push_back(taskOf(*setup, step.job, ranks));
    return tasks;
}

bool canWalk(const RunSetup& setup, const Step& step) {
    if (!step.placement || setup.allocator->stepwise() == nullptr) return false;
    if (step.kind == StepKind::Start)
        return step.startedBy != StartedBy::Log && step.startedBy != StartedBy::Hand &&
               step.startedBy != StartedBy::Move && step.startedBy != StartedBy::Program &&
               !step.overruled;
    // The allocator never gave out the nodes of a logged start, so it does not take them back.
    return !setup.replay || !setup.replay->isLogged(step.job, *step.placement);
}

JobWalk walkStep(const History& history, std::size_t index) {
    const RunSetup& setup = *history.setup();
    const StepwiseAllocator& allocator = *setup.allocator->stepwise();
    const Step& step = history.steps()[index];
    const Simulation state = history.stateAfter(index);
    JobWalk walked{history.setup(),
                   {index, step.time},
                   step,
                   AllocationWalk(setup.machine),
                   step.placement->ranks(),
                   tasksBesides(step.job, state),
                   history.colours()};
    PartSet available = state.occupancy().available();
    if (walked.isRelease()) {
        std::vector<PartId> freed = walked.ranks;
        std::erase_if(freed,
                      [&](PartId node) { return state.occupancy().draining().contains(node); });
        allocator.walkRelease(available, freed, walked.walk);
        return walked;
    }
    const WaitingJob waiting = *state.findWaiting(step.job);
    available = state.situationAt(step.time).offeredTo(waiting);
    Simulation after = state;
    after.step();
    if (after.keptOff()) available.remove(after.keptOff()->parts);
    // The size as asked for takes the same pages, and lets the walk show the rounding.
    Request request = setup.workload->requestOf(step.job);
    if (request.shape.empty() && !setup.machine->roundsNeeds())
        request.units = (*setup.workload)[step.job].size;
    const Outlook outlook = state.outlookAt(step.time);
    allocator.place({available, request, step.job, waiting.attempt, Purpose::Start,
                     waiting.estimate, after.keptOff().get(), &outlook},
                    &walked.walk);
    return walked;
}

} // namespace toroscope
