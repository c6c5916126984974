#include "core/engine/simulation.h"

#include <algorithm>
#include <stdexcept>

namespace toroscope {

/// Counts a job's units into those that are held, or with a sign of −1 out of them.
void Simulation::countUnits(JobId job, const Placement& placement, int sign) {
    const int units = placement.unitCount;
    if (m_lostWork.isMoving(job)) {
        m_held.moving += sign * units;
    } else if (m_lostWork.isRedoing(job)) {
        m_held.redone += sign * units;
    } else {
        m_held.used += sign * workload()[job].size;
        m_held.rounding += sign * (units - workload()[job].size);
    }
    if (m_fairShare) m_fairShare->addUnits(workload()[job].owner.user, sign * units, m_now);
}

std::int64_t Simulation::queueKey(JobId job) {
    const Job& spec = workload()[job];
    return m_fairShare ? m_fairShare->keyOf(spec.owner.user, m_now)
                       : queueKeyOf(spec, rules().order, *m_scheduler);
}

Step Simulation::arrive(JobId job) {
    const Job& spec = workload()[job];
    const Rank rank{queueKey(job), static_cast<std::int64_t>(m_steps)};
    enqueue({rank, spec.estimate, job, spec.request});
    m_tally.addArrival();
    return {.kind = StepKind::Arrive, .job = job};
}

// The user's last word on this job at this instant stands, if it can be wired, and takes nothing
// that is promised to another job.
Step Simulation::startUnlessOverruled(StartJob&& decision, const PartList& promised) {
    m_keptOff = std::move(decision.keptOff);
    const auto& events = m_setup->events;
    for (auto count = m_nextEvent; count > 0 && events[count - 1].at == m_now; --count) {
        const TimedEvent& event = events[count - 1];
        if (event.action != Action::OverruleJob || event.job != decision.job.job) continue;
        if (auto placement = placementFor(event);
            placement && !placement->parts.intersects(promised)) {
            Step step = start(decision.job, std::move(*placement), decision.startedBy);
            step.overruled = true;
            step.event = static_cast<std::int32_t>(count - 1);
            return step;
        }
    }
    // A logged job held what it held, however the allocator that takes over would round it.
    if (decision.startedBy != StartedBy::Log &&
        decision.placement.unitCount != workload().requestOf(decision.job.job).units)
        throw std::logic_error("a placement is not the size that was asked for");
    return start(decision.job, std::move(decision.placement), decision.startedBy);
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
    if (isPaced()) m_traffic->start(job, workload()[job], held, workKept, worksFrom);
    m_occupancy.start({job, m_now, worksFrom + workLeft, m_now + waiting.estimate, held});
    m_queue.remove(waiting);
    m_lostWork.noteStart(job, m_now);
    countUnits(job, *held, +1);
    if (isPaced() && m_traffic->knowsPaces()) moveEnds();
    return {
        .kind = StepKind::Start, .startedBy = startedBy, .job = job, .placement = std::move(held)};
}

Step Simulation::endPause(JobId job, StepKind kind) {
    const Placement& placement = *m_occupancy.find(job)->placement;
    countUnits(job, placement, -1);
    kind == StepKind::Settle ? m_lostWork.endMoving(job) : m_lostWork.endRedoing(job);
    countUnits(job, placement, +1);
    return {.kind = kind, .job = job};
}

RunningJob Simulation::release(const RunningJob& running) {
    countUnits(running.job, *running.placement, -1);
    if (m_lostWork.isMoving(running.job)) m_lostWork.endMoving(running.job);
    if (m_lostWork.isRedoing(running.job)) m_lostWork.endRedoing(running.job);
    RunningJob released = m_occupancy.release(running);
    if (isPaced()) {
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
    if (const Machine& machine = *m_setup->machine; !machine.groups().empty())
        m_tally.addSpan(workload()[ended.job], machine.spanOf(*ended.placement));
    m_lostWork.forget(ended.job);
    return {.kind = StepKind::Finish, .job = ended.job, .placement = std::move(ended.placement)};
}

// A job that asked for no time has no limit.
const RunningJob* Simulation::nextToTimeOut(Time by) const {
    if (rules().onOverrun != OnOverrun::Kill) return nullptr;
    for (const auto& [key, running] : m_occupancy.byEstimatedEnd()) {
        if (running.estimatedEnd > by) break;
        if (workload()[running.job].requested > Time::zero()) return &running;
    }
    return nullptr;
}

Step Simulation::timeOut(const RunningJob& running) {
    RunningJob ended = release(running);
    m_tally.addTimedOut(workload()[ended.job],
                        m_lostWork.firstStart(ended.job).value_or(ended.start), m_now);
    m_lostWork.forget(ended.job);
    return {.kind = StepKind::Kill, .job = ended.job, .placement = std::move(ended.placement)};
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
    m_occupancy.noteVacated(job, stopped.placement);
    enqueue(stoppedJob(job));
    return step;
}

WaitingJob Simulation::stoppedJob(JobId job) const {
    const Time estimate =
        std::max(workload()[job].estimate - m_lostWork.workKept(job), Time::zero()) +
        m_lostWork.restartOf(job);
    return WaitingJob::stopped(job, workload()[job].request, estimate, m_steps);
}

std::optional<Placement> Simulation::placementFor(const TimedEvent& event) const {
    return m_setup->machine->placeJobAt(situation().offeredTo(*findWaiting(event.job)), event.place,
                                        workload().requestOf(event.job),
                                        workload()[event.job].size);
}

std::optional<Step> Simulation::placeByHand(const TimedEvent& event) {
    const WaitingJob* waiting = findWaiting(event.job);
    if (waiting == nullptr) return std::nullopt;
    auto placement = placementFor(event);
    if (!placement) return std::nullopt;
    m_keptOff.reset();
    return start(*waiting, std::move(*placement), StartedBy::Hand);
}

std::optional<Step> Simulation::kill(JobId job) {
    Step step{.kind = StepKind::Kill, .job = job};
    if (const RunningJob* running = m_occupancy.find(job)) {
        step.placement = release(*running).placement;
    } else if (const WaitingJob* waiting = findWaiting(job)) {
        m_queue.remove(*waiting);
        m_occupancy.forgetVacated(job);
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
