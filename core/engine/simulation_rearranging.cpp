// The part of Simulation that preempts and moves jobs.

#include "core/engine/simulation.h"
#include "core/policy/schedule/repacking.h"

#include <algorithm>

namespace toroscope {

std::optional<Rearrangement> Simulation::makeRoom() {
    if (!rules().preempt && !rules().defragment) return std::nullopt;
    return m_roomMaker.next(*m_setup->machine, situation(), [&](const RunningJob& running) {
        if (running.start == m_now && !m_lostWork.firstStart(running.job)) return Time::zero();
        return m_lostWork.lossOfStop(running, m_now, workDone(running), preemptionModel());
    });
}

// A preempted job always runs again, from its last checkpoint.
FailureModel Simulation::preemptionModel() const {
    FailureModel model = m_setup->failures;
    model.onFailure = OnFailure::Resume;
    return model;
}

std::optional<Step> Simulation::defragment() {
    auto moves = repackByHand(situation());
    return moves ? beginRearranging(std::move(*moves)) : std::nullopt;
}

std::optional<Step> Simulation::beginRearranging(Rearrangement rearrangement) {
    m_rearranging = {std::make_shared<const Rearrangement>(std::move(rearrangement))};
    return continueRearranging();
}

// All leave before any starts, since two jobs may change places.
std::optional<Step> Simulation::continueRearranging() {
    auto& [plan, preempted, lifted, started] = m_rearranging;
    if (preempted < plan->preempted.size())
        return preempt(*m_occupancy.find(plan->preempted[preempted++]));
    while (lifted < plan->starts.size())
        if (const RunningJob* running = m_occupancy.find(plan->starts[lifted++].job))
            return lift(*running);
    if (started == plan->starts.size()) {
        m_rearranging = {};
        return std::nullopt;
    }

    const auto& [job, placement] = plan->starts[started++];
    const WaitingJob waiting = *findWaiting(job);
    const StartedBy startedBy = m_lostWork.isLifted(job) ? StartedBy::Move
                                : rules().program        ? StartedBy::Program
                                                         : StartedBy::Head;
    PartList promised;
    for (const Rearrangement::Start& later : std::span(plan->starts).subspan(started))
        promised.add(later.placement.parts);
    return startUnlessOverruled({waiting, placement, startedBy}, promised);
}

Step Simulation::preempt(const RunningJob& running) {
    const Time done = workDone(running);
    const RunningJob stopped = release(running);
    const JobId job = stopped.job;
    const bool undoesStart = stopped.start == m_now && !m_lostWork.firstStart(job);
    if (!undoesStart)
        m_tally.addPreemption(stopped.placement->unitCount,
                              m_lostWork.noteStop(stopped, m_now, done, preemptionModel()));
    // It goes ahead of its equals only, or it would block the very jobs that outrank it.
    WaitingJob waiting = stoppedJob(job);
    waiting.rank.priority = queueKey(job);
    enqueue(waiting);
    return {.kind = StepKind::Preempt,
            .undoesStart = undoesStart,
            .job = job,
            .placement = stopped.placement};
}

Step Simulation::lift(const RunningJob& running) {
    const Time done = workDone(running);
    const RunningJob lifted = release(running);
    const JobId job = lifted.job;
    const Time pauseLeft = std::max(lifted.start + m_lostWork.restartOf(job) - m_now, Time::zero());
    m_lostWork.noteLift(lifted, m_now, done, rules().migrationTime);
    const Time estimate =
        std::max(lifted.estimatedEnd - m_now - pauseLeft, Time::zero()) + m_lostWork.restartOf(job);
    enqueue(WaitingJob::stopped(job, workload()[job].request, estimate, m_steps));
    m_tally.addMove();
    return {.kind = StepKind::Lift, .job = job, .placement = lifted.placement};
}

} // namespace toroscope
