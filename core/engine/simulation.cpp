#include "core/engine/simulation.h"

#include "core/allocate/pinned.h"

#include <algorithm>
#include <stdexcept>

namespace toroscope {
namespace {

Capacity idleClassOf(WaitReason reason) {
    switch (reason) {
    case WaitReason::TooFewUnits: return Capacity::TooFewUnits;
    case WaitReason::NoShape: return Capacity::NoShape;
    case WaitReason::FailedLink: return Capacity::FailedLink;
    default: return Capacity::NoLinks;
    }
}

} // namespace

Simulation::Simulation(RunSetupPtr setup)
    : m_setup(std::move(setup)), m_now(m_setup->start()), m_occupancy(*m_setup->machine),
      m_tally(m_setup->machine->unitCount(), m_setup->start() + m_setup->warmUp) {
    if (!m_setup->events.empty()) m_now = std::min(m_now, m_setup->events.front().at);
}

Situation Simulation::situation() const {
    return {m_setup->scheduler, *m_setup->allocator, workload(), m_occupancy, m_queue, m_now};
}

const WaitingJob* Simulation::findWaiting(JobId job) const {
    return m_queue.find(job, workload()[job].request);
}

bool Simulation::hasJobsLeft() const {
    return m_nextArrival < workload().arriving || m_queue.size() > 0 ||
           !m_occupancy.byEstimatedEnd().empty();
}

std::optional<Step> Simulation::step(Time limit) {
    while (m_status == RunStatus::Running && m_now <= limit) {
        if (auto taken = stepNow()) {
            ++m_steps;
            taken->time = m_now;
            taken->before = m_usage;
            return taken;
        }
        const Time next = nextTime();
        if (next == kNever) {
            conclude();
        } else if (next > limit) {
            break;
        } else {
            m_usage = usage();
            m_tally.addUsage(m_usage, next);
            m_now = next;
        }
    }
    return std::nullopt;
}

std::optional<Step> Simulation::stepNow() {
    if (m_pass == PassState::Underway)
        if (auto started = continuePass()) return started;

    std::optional<Step> step;
    const RunningJob* ending = m_occupancy.nextToEnd();
    const auto& events = m_setup->events;
    if (ending != nullptr && ending->end == m_now) step = finish(*ending);
    while (!step && m_nextEvent < events.size() && events[m_nextEvent].at <= m_now) {
        step = apply(events[m_nextEvent]);
        if (step) step->event = static_cast<std::int32_t>(m_nextEvent);
        ++m_nextEvent;
    }
    if (!step && m_nextArrival < workload().arriving &&
        workload().jobs[m_nextArrival].submit == m_now) {
        step = arrive(static_cast<JobId>(m_nextArrival++));
    }
    if (step) {
        if (step->kind != StepKind::Ignore) m_pass = PassState::Due;
        return step;
    }
    if (m_pass != PassState::Due) return std::nullopt;
    m_pass = PassState::Underway;
    m_dispatcher.beginPass();
    return continuePass();
}

std::optional<Step> Simulation::continuePass() {
    auto decision = m_dispatcher.next(situation());
    if (!decision) {
        m_pass = PassState::Done;
        return std::nullopt;
    }
    // The last word on this job at this instant stands, if it can be wired.
    const auto& events = m_setup->events;
    for (auto index = m_nextEvent; index-- > 0 && events[index].at == m_now;) {
        const TimedEvent& event = events[index];
        if (event.action != Action::OverruleJob || event.job != decision->job.job) continue;
        if (auto placement = placementFor(event)) {
            Step step = start(decision->job, std::move(*placement), decision->startedBy);
            step.overruled = true;
            step.event = static_cast<std::int32_t>(index);
            return step;
        }
    }
    return start(decision->job, std::move(decision->placement), decision->startedBy);
}

Time Simulation::nextTime() const {
    const auto& events = m_setup->events;
    const auto pending = std::span(events).subspan(m_nextEvent);
    if (!hasJobsLeft() &&
        std::ranges::find(pending, Action::SubmitJob, &TimedEvent::action) == pending.end()) {
        return kNever;
    }
    // An overrule is no step, so time never stops for one alone.
    const auto event = std::ranges::find_if(
        pending, [](const TimedEvent& each) { return each.action != Action::OverruleJob; });
    Time next = event == pending.end() ? kNever : event->at;
    if (const RunningJob* ending = m_occupancy.nextToEnd()) next = std::min(next, ending->end);
    if (m_nextArrival < workload().arriving)
        next = std::min(next, workload().jobs[m_nextArrival].submit);
    return next;
}

void Simulation::conclude() {
    m_status = m_queue.size() == 0 ? RunStatus::Finished : RunStatus::CannotCope;
}

Usage Simulation::usage() const {
    const int down = m_occupancy.downUnits();
    const int held = m_setup->machine->unitCount() - m_occupancy.freeUnits() - down;
    return {m_unitsAskedFor, held - m_unitsAskedFor, 0, down, m_queue.size(), idleClass()};
}

Capacity Simulation::idleClass() const {
    const auto& head = m_queue.head();
    if (!head) return Capacity::NoDemand;
    if (m_knownIdle.changes != m_occupancy.changes() || m_knownIdle.request != head->request) {
        const WaitReason reason =
            whyNoFit(*m_setup->machine, *m_setup->allocator, m_occupancy.available(),
                     m_occupancy.down(), workload().requests[head->request]);
        m_knownIdle = {m_occupancy.changes(), head->request, idleClassOf(reason)};
    }
    return m_knownIdle.idle;
}

Summary Simulation::summaryAt(Time time) const {
    Tally tally = m_tally;
    if (time > m_now && m_status == RunStatus::Running) tally.addUsage(usage(), time);
    Summary summary = tally.summary();
    summary.status = m_status;
    if (m_status == RunStatus::CannotCope) {
        for (const WaitingJob& waiting : m_queue.inOrder())
            summary.strandedJobs.push_back(waiting.job);
        summary.cannotCopeCause = "nothing that is scheduled lets the waiting jobs start";
    }
    return summary;
}

Step Simulation::arrive(JobId job) {
    const Job& spec = workload()[job];
    const bool shortestFirst = m_setup->scheduler.order == Scheduler::QueueOrder::ShortestFirst;
    const Rank rank{shortestFirst ? spec.estimate.count() : 0, static_cast<std::int64_t>(m_steps)};
    m_queue.add({rank, spec.estimate, job, spec.request});
    return {.kind = StepKind::Arrive, .job = job};
}

Step Simulation::start(const WaitingJob& waiting, Placement placement, StartedBy startedBy) {
    const JobId job = waiting.job;
    const Job& spec = workload()[job];
    if (placement.unitCount != workload().requestOf(job).units)
        throw std::logic_error("a placement is not the size that was asked for");
    auto held = std::make_shared<const Placement>(std::move(placement));
    m_occupancy.start({job, m_now, m_now + spec.run, m_now + waiting.estimate, held});
    m_unitsAskedFor += spec.size;
    m_queue.remove(waiting);
    return {
        .kind = StepKind::Start, .startedBy = startedBy, .job = job, .placement = std::move(held)};
}

RunningJob Simulation::release(const RunningJob& running) {
    m_unitsAskedFor -= workload()[running.job].size;
    return m_occupancy.release(running);
}

Step Simulation::finish(const RunningJob& running) {
    RunningJob ended = release(running);
    m_tally.addCompleted(workload()[ended.job], ended.start, m_now);
    return {.kind = StepKind::Finish, .job = ended.job, .placement = std::move(ended.placement)};
}

std::optional<Step> Simulation::apply(const TimedEvent& event) {
    std::optional<Step> step;
    switch (event.action) {
    case Action::SubmitJob: return arrive(event.job);
    case Action::OverruleJob: return std::nullopt;
    case Action::PlaceJob: step = placeByHand(event); break;
    case Action::KillJob: step = kill(event.job); break;
    }
    return step ? step : Step{.kind = StepKind::Ignore, .job = event.job};
}

std::optional<Placement> Simulation::placementFor(const TimedEvent& event) const {
    const Request& request = workload().requestOf(event.job);
    if (volumeOf(setsOf(event.positions)) != request.units) return std::nullopt;
    return placeAt(*m_setup->machine, m_occupancy.available(), event.positions, request.topology);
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
    return step;
}

} // namespace toroscope
