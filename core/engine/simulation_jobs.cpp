#include "core/engine/simulation.h"

#include <algorithm>
#include <stdexcept>

namespace toroscope {
namespace {

/// Counts a job's units into `held`, or with a sign of −1 out of it.
void countUnits(Usage& held, const Job& job, const Placement& placement, bool redoing, int sign) {
    const int units = placement.unitCount;
    if (redoing) {
        held.redone += sign * units;
    } else {
        held.used += sign * job.size;
        held.rounding += sign * (units - job.size);
    }
}

} // namespace

Step Simulation::arrive(JobId job) {
    const Job& spec = workload()[job];
    const Rank rank{m_scheduler->priorityOf(spec), static_cast<std::int64_t>(m_steps)};
    m_queue.add({rank, spec.estimate, job, spec.request});
    m_tally.addArrival();
    return {.kind = StepKind::Arrive, .job = job};
}

Step Simulation::start(const WaitingJob& waiting, Placement placement, StartedBy startedBy) {
    const JobId job = waiting.job;
    if (m_maintenance.cutsShort(m_now, waiting.estimate) &&
        !situation().offeredTo(waiting).containsAll(placement.parts))
        throw std::logic_error("a placement runs into a maintenance window");
    auto held = std::make_shared<const Placement>(std::move(placement));
    const Time workKept = m_lostWork.workKept(job);
    const Time workLeft = m_setup->workOf(job) - workKept;
    const Time worksFrom = m_now + m_lostWork.restartOf(job);
    if (communicates()) m_traffic->start(job, workload()[job], held, workKept, worksFrom);
    m_occupancy.start({job, m_now, worksFrom + workLeft, m_now + waiting.estimate, held});
    m_queue.remove(waiting);
    m_lostWork.noteStart(job, m_now);
    countUnits(m_held, workload()[job], *held, m_lostWork.isRedoing(job), +1);
    return {
        .kind = StepKind::Start, .startedBy = startedBy, .job = job, .placement = std::move(held)};
}

Step Simulation::catchUp(JobId job) {
    m_lostWork.endRedoing(job);
    const Placement& placement = *m_occupancy.find(job)->placement;
    countUnits(m_held, workload()[job], placement, true, -1);
    countUnits(m_held, workload()[job], placement, false, +1);
    return {.kind = StepKind::CatchUp, .job = job};
}

RunningJob Simulation::release(const RunningJob& running) {
    const bool redoing = m_lostWork.isRedoing(running.job);
    countUnits(m_held, workload()[running.job], *running.placement, redoing, -1);
    if (redoing) m_lostWork.endRedoing(running.job);
    RunningJob released = m_occupancy.release(running);
    if (communicates()) {
        m_traffic->remove(released.job, m_now);
        moveEnds();
    }
    return released;
}

Step Simulation::finish(const RunningJob& running) {
    RunningJob ended = release(running);
    m_tally.addCompleted(workload()[ended.job],
                         m_lostWork.firstStart(ended.job).value_or(ended.start), m_now,
                         m_lostWork.timeHeld(ended.job) + (m_now - ended.start));
    m_lostWork.forget(ended.job);
    return {.kind = StepKind::Finish, .job = ended.job, .placement = std::move(ended.placement)};
}

Step Simulation::stop(const RunningJob& running, Parts cause) {
    const Time done = workDone(running);
    const RunningJob stopped = release(running);
    const JobId job = stopped.job;
    m_tally.addJobFailure(stopped.placement->unitCount,
                          m_lostWork.noteStop(stopped, m_now, done, m_setup->failures));
    Step step{.kind = StepKind::Stop,
              .job = job,
              .placement = stopped.placement,
              .parts = std::move(cause)};
    if (m_setup->failures.onFailure == OnFailure::Kill) {
        step.kind = StepKind::Kill;
        m_tally.addKilled();
        m_lostWork.forget(job);
        return step;
    }
    const Time estimate =
        std::max(workload()[job].estimate - m_lostWork.workKept(job), Time::zero()) +
        m_lostWork.restartOf(job);
    m_queue.add(WaitingJob::stopped(job, workload()[job].request, estimate, m_steps));
    return step;
}

std::optional<Placement> Simulation::placementFor(const TimedEvent& event) const {
    const Request& request = workload().requestOf(event.job);
    const Machine& machine = *m_setup->machine;
    const PartSet offered = situation().offeredTo(*findWaiting(event.job));
    auto placement = machine.placeAt(offered, event.place, request.topology);
    if (!placement) return std::nullopt;
    // Whoever lists nodes need not round the job's size up as the allocator does.
    const bool fits = machine.wiresJobs()
                          ? std::ranges::is_permutation(placement->sides(), request.shape)
                          : placement->unitCount >= workload()[event.job].size &&
                                placement->unitCount <= request.units;
    return fits ? placement : std::nullopt;
}

std::optional<Step> Simulation::placeByHand(const TimedEvent& event) {
    const WaitingJob* waiting = findWaiting(event.job);
    if (waiting == nullptr) return std::nullopt;
    auto placement = placementFor(event);
    if (!placement) return std::nullopt;
    return start(*waiting, std::move(*placement), StartedBy::Hand);
}

std::optional<Step> Simulation::kill(JobId job) {
    Step step{.kind = StepKind::Kill, .job = job};
    if (const RunningJob* running = m_occupancy.find(job)) {
        step.placement = release(*running).placement;
    } else if (const WaitingJob* waiting = findWaiting(job)) {
        m_queue.remove(*waiting);
    } else {
        return std::nullopt;
    }
    m_tally.addKilled();
    m_lostWork.forget(job);
    return step;
}

void Simulation::withdraw(JobId job) {
    kill(job);
    m_pass = PassState::Due;
    m_status = RunStatus::Running;
}

} // namespace toroscope
