#include "core/engine/simulation.h"

#include "core/engine/clock_text.h"
#include "core/machine/grid/clock_limit.h"
#include "core/policy/external/fault.h"

#include <algorithm>
#include <stdexcept>

namespace toroscope {
namespace {

Capacity idleClassOf(WaitReason reason) {
    switch (reason) {
    case WaitReason::TooFewUnits: return Capacity::TooFewUnits;
    case WaitReason::NoShape: return Capacity::NoShape;
    case WaitReason::FailedLink: return Capacity::FailedLink;
    case WaitReason::Maintenance: return Capacity::Maintenance;
    default: return Capacity::NoLinks;
    }
}

std::optional<News::Kind> newsOf(StepKind kind) {
    using enum News::Kind;
    switch (kind) {
    case StepKind::Arrive: return Arrived;
    case StepKind::Start: return Started;
    case StepKind::Finish: return Finished;
    case StepKind::Kill: return Killed;
    case StepKind::Stop: return Stopped;
    case StepKind::Preempt: return Preempted;
    case StepKind::Fail:
    case StepKind::Drain: return Down;
    case StepKind::Repair: return Up;
    default: return std::nullopt;
    }
}

} // namespace

Simulation::Simulation(RunSetupPtr setup, FailureBudget budget)
    : m_setup(std::move(setup)), m_now(m_setup->firstMoment()),
      m_patienceLimit(patienceLimit(*m_setup)), m_budget(budget), m_occupancy(*m_setup->machine),
      m_scheduler(m_setup->scheduler.make()), m_schedulerWatches(m_scheduler->watchesAll()),
      m_failureGenerators{FailureGenerator(*m_setup, FailureGenerator::Target::Links),
                          FailureGenerator(*m_setup, FailureGenerator::Target::Units)},
      m_announcedUntil(m_now), m_tally(m_setup->machine->unitCount(), m_setup->measuredFrom()) {
    if (const auto makeTraffic = m_setup->machine->kind().makeTraffic)
        m_traffic = Cloned(makeTraffic(*m_setup->machine, m_setup->communication));
    if (m_setup->replay) m_log.emplace(m_setup->replay);
    if (rules().order == QueueOrder::FairShare) m_fairShare.emplace(rules().halfLife);
    findWindows();
}

void Simulation::adopt(RunSetupPtr setup) {
    if (setup == m_setup) return;
    m_setup = std::move(setup);
    m_patienceLimit = patienceLimit(*m_setup);
    if (m_log) m_log->adopt(m_setup->replay);
    findWindows();
}

const WaitingJob* Simulation::findWaiting(JobId job) const {
    return m_queue.find(job, workload()[job].request);
}

bool Simulation::hasJobsLeft() const {
    return m_nextArrival < workload().arriving || m_queue.size() > 0 ||
           !m_occupancy.byEstimatedEnd().empty();
}

std::optional<Step> Simulation::step(Time limit) {
    std::optional<Step> taken;
    try {
        taken = advance(limit);
    } catch (const ProgramFailed& failure) {
        taken = halt(*failure.fault());
    }
    if (!taken) return taken;
    if (!m_windowEvents.empty() && !taken->isAboutJob()) planMaintenance();
    ++m_steps;
    m_budget.note(*taken);
    m_lastEvent = taken->event;
    taken->time = m_now;
    taken->before = m_lastUsage;
    if (m_schedulerWatches) tellScheduler(*taken);
    return taken;
}

void Simulation::tellScheduler(const Step& step) {
    if (const auto kind = newsOf(step.kind))
        m_scheduler->hear({*kind, m_now, step.job, step.placement.get(), step.parts.get()});
}

std::optional<Step> Simulation::advance(Time limit) {
    while (m_status == RunStatus::Running && m_now <= limit) {
        if (auto taken = stepNow()) return taken;
        Time next = nextTime();
        if (next == kNever) return conclude();
        const Time closing = m_maintenance.coming.empty() ? kNever : headsNextClosing();
        next = std::min(next, closing);
        if (next >= kClockLimit && isPaced())
            return halt({ProgramFault::Kind::Limit, clockLimitText()});
        if (m_budget.isSpent()) return halt({ProgramFault::Kind::Limit, m_budget.spentText()});
        if (next > limit) break;
        m_lastUsage = usage();
        m_tally.addUsage(m_lastUsage, next);
        m_now = next;
        m_headIsTooLate = next == closing;
        if (nextLoggedTime() == m_now || m_wakeAt == m_now) makePassDue();
        if (m_traffic && m_traffic->advanceTo(m_now)) moveEnds();
    }
    return std::nullopt;
}

void Simulation::settle() {
    while (step(m_now)) {
    }
    throwIfHalted(m_fault);
}

std::optional<Step> Simulation::stepNow() {
    // Nothing changes but why units are idle, which is recorded from step to step.
    if (std::exchange(m_headIsTooLate, false))
        return Step{.kind = StepKind::TooLate, .job = m_queue.head()->job};
    if (m_rearranging.plan) {
        if (auto step = continueRearranging()) {
            if (step->event < 0 && m_pass != PassState::Underway) step->event = m_lastEvent;
            return step;
        }
    }
    if (m_pass == PassState::Underway)
        if (auto started = continuePass()) return started;
    if (auto step = happening()) {
        if (step->kind != StepKind::Ignore && step->kind != StepKind::CatchUp &&
            step->kind != StepKind::Settle && step->kind != StepKind::Communicate)
            makePassDue();
        return step;
    }
    if (m_pass != PassState::Due) return std::nullopt;
    beginPass();
    return continuePass();
}

// The queue is put in order here, and not in the pass, which may take no step that would show it.
void Simulation::makePassDue() {
    if (std::exchange(m_pass, PassState::Due) != PassState::Due && m_fairShare)
        m_queue.rerank([this](JobId job) { return queueKey(job); });
}

void Simulation::beginPass() {
    m_pass = PassState::Underway;
    m_wakeAt = kNever;

    m_roomMaker.beginPass();
    m_scheduler->beginPass();
}

std::optional<Step> Simulation::happening() {
    if (m_cutOffIsStale)
        if (auto step = updateCutOff()) return step;
    if (const auto& moving = m_lostWork.moving(); !moving.empty() && moving.begin()->first == m_now)
        return endPause(moving.begin()->second, StepKind::Settle);
    if (nextTrafficChange() == m_now) return communicate();
    if (const auto& redoing = m_lostWork.redoing();
        !redoing.empty() && redoing.begin()->first == m_now)
        return endPause(redoing.begin()->second, StepKind::CatchUp);
    if (const RunningJob* ending = m_occupancy.nextToEnd();
        ending != nullptr && ending->end == m_now)
        return finish(*ending);
    if (const RunningJob* overdue = nextToTimeOut(m_now)) return timeOut(*overdue);
    if (m_outages.nextRepair() == m_now) return repair(m_outages.dueAt(m_now));
    for (FailureGenerator& strikes : m_failureGenerators)
        if (strikes.time() == m_now)
            if (auto step = strike(strikes)) return step;
    if (m_nextAnnouncement <= m_now) return announce();
    while (m_nextEvent < m_setup->events.size() && m_setup->events[m_nextEvent].at <= m_now) {
        const auto index = static_cast<std::int32_t>(m_nextEvent);
        if (auto step = applyNextEvent()) {
            step->event = index;
            return step;
        }
    }
    if (m_nextArrival < workload().arriving && workload().jobs[m_nextArrival].submit == m_now)
        return arrive(static_cast<JobId>(m_nextArrival++));
    return std::nullopt;
}

std::optional<Step> Simulation::applyNextEvent() {
    const TimedEvent& event = m_setup->events[m_nextEvent];
    if (event.action == Action::FailLink || event.action == Action::FailUnit ||
        event.action == Action::Maintenance)
        if (auto stopped = stopNextVictim(event.parts)) return stopped;
    ++m_nextEvent;

    const Time until = event.duration ? m_now + *event.duration : kNever;
    std::optional<Step> step;
    switch (event.action) {
    case Action::SubmitJob: return arrive(event.job);
    case Action::OverruleJob: return std::nullopt;
    case Action::PlaceJob: step = placeByHand(event); break;
    case Action::KillJob: step = kill(event.job); break;
    case Action::Defragment: step = defragment(); break;
    case Action::FailLink:
    case Action::FailUnit: step = takeOut(event.parts, until, StepKind::Fail); break;
    case Action::Maintenance:
    case Action::DrainUnit: step = takeOut(event.parts, until, StepKind::Drain); break;
    case Action::RepairLink:
    case Action::RepairUnit: step = repair(event.parts); break;
    }
    return step ? step : Step{.kind = StepKind::Ignore};
}

std::optional<Step> Simulation::continuePass() {
    if (m_log) return followLog();
    while (m_queue.head() || m_schedulerWatches) {
        if (auto room = m_queue.head() ? makeRoom() : std::nullopt)
            return beginRearranging(std::move(*room));
        SchedulerAction action = m_scheduler->next(situation());
        if (auto* start = std::get_if<StartJob>(&action))
            return startUnlessOverruled(std::move(*start));
        if (auto* rearrangement = std::get_if<Rearrangement>(&action)) {
            if (auto step = beginRearranging(std::move(*rearrangement))) return step;
            continue;
        }
        m_wakeAt = std::get<EndPass>(action).wakeAt;
        if (m_wakeAt <= m_now) throw std::logic_error("a scheduler asked to be woken in the past");
        break;
    }
    m_pass = PassState::Done;
    return std::nullopt;
}

std::optional<Step> Simulation::followLog() {
    if (auto start = m_log->nextStart(situation())) return startUnlessOverruled(std::move(*start));
    if (m_log->isOverAt(m_now)) {
        m_log.reset();
        return Step{.kind = StepKind::TakeOver};
    }
    m_pass = PassState::Done;
    return std::nullopt;
}

Time Simulation::nextTime() const {
    const auto pending = std::span(m_setup->events).subspan(m_nextEvent);
    if (!hasJobsLeft() &&
        std::ranges::find(pending, Action::SubmitJob, &TimedEvent::action) == pending.end()) {
        return kNever;
    }
    // An overrule is no step, so time never stops for one alone.
    const auto event = std::ranges::find_if(
        pending, [](const TimedEvent& each) { return each.action != Action::OverruleJob; });
    Time next = std::min(event == pending.end() ? kNever : event->at, nextTrafficChange());
    if (const RunningJob* ending = m_occupancy.nextToEnd()) next = std::min(next, ending->end);
    if (m_nextArrival < workload().arriving)
        next = std::min(next, workload().jobs[m_nextArrival].submit);
    next = std::min(next, nextLoggedTime());
    if (const RunningJob* limited = nextToTimeOut(next)) next = limited->estimatedEnd;
    if (m_now >= m_patienceLimit || (next == kNever && isStuckForGood())) return kNever;

    if (!m_lostWork.redoing().empty()) next = std::min(next, m_lostWork.redoing().begin()->first);
    if (!m_lostWork.moving().empty()) next = std::min(next, m_lostWork.moving().begin()->first);
    return std::min({next, m_wakeAt, m_nextAnnouncement, m_outages.nextRepair(),
                     m_failureGenerators[0].time(), m_failureGenerators[1].time(),
                     m_patienceLimit});
}

Step Simulation::conclude() {
    m_status = hasJobsLeft() ? RunStatus::CannotCope : RunStatus::Finished;
    return {.kind = StepKind::End};
}

// The program's fault is recorded like an answer, so a replay halts at the same step.
Step Simulation::halt(ProgramFault fault) {
    fault.text = "at " + clockText(*m_setup, m_now) + ", " + fault.text;
    m_fault = std::make_shared<const ProgramFault>(std::move(fault));
    m_status = RunStatus::Halted;
    return {.kind = StepKind::End};
}

Usage Simulation::usage() const {
    Usage usage = m_held;
    usage.down = m_occupancy.downUnits();
    usage.waitingJobs = m_queue.size();
    usage.idle = idleClass();
    return usage;
}

Capacity Simulation::idleClass() const {
    const auto& head = m_queue.head();
    if (!head) return Capacity::NoDemand;
    if (followsLog())
        return workload()[head->job].size > m_occupancy.freeUnits() ? Capacity::TooFewUnits
                                                                    : Capacity::AsLogged;
    const Time lastWindow = m_maintenance.lastReached(m_now, head->estimate);
    if (m_knownIdle.changes != m_occupancy.changes() || m_knownIdle.request != head->request ||
        m_knownIdle.revision != m_maintenance.revision || m_knownIdle.lastWindow != lastWindow ||
        !m_setup->allocator->fullerNeverHelps()) {
        // Only a user's scheduler may leave a head that fits.
        const bool heldBack = rules().program && situation().fits(*head);
        m_knownIdle = {m_occupancy.changes(), head->request, m_maintenance.revision, lastWindow,
                       heldBack ? Capacity::HeldBack
                                : idleClassOf(situation().whyNoFit(*m_setup->machine, *head))};
    }
    return m_knownIdle.idle;
}

Summary Simulation::summaryAt(Time time) const {
    Tally tally = m_tally;
    if (time > m_now && m_status == RunStatus::Running) tally.addUsage(usage(), time);
    Summary summary = m_status == RunStatus::CannotCope ? summaryOfStuckRun() : tally.summary();
    summary.status = m_status;
    summary.fault = m_fault;
    return summary;
}

} // namespace toroscope
