#pragma once

#include "core/base/cloned.h"
#include "core/engine/failure_budget.h"
#include "core/engine/lost_work.h"
#include "core/engine/outages.h"
#include "core/engine/replay/replay.h"
#include "core/engine/tally.h"
#include "core/engine/traffic.h"
#include "core/policy/schedule/queue_order.h"
#include "core/policy/schedule/room_maker.h"

namespace toroscope {

/// The live state of a run. It is a plain value: a checkpoint is a copy.
///
/// At one instant it handles completions, time limits, repairs, random failures, announcements, the
/// scenario's events and arrivals, in that order, and then makes one scheduling pass, each start a
/// step of its own.
class Simulation {
public:
    explicit Simulation(RunSetupPtr setup, FailureBudget budget = {});

    /// Takes the next step, unless the run is over or that step comes after `limit`. An external
    /// allocator's fault halts the run, in a last step.
    std::optional<Step> step(Time limit = kNever);
    /// Takes the steps that are left at this instant. Throws ProgramFailed if the run halts there.
    void settle();
    /// Carries on under a setup that differs from this one only in events still to come, and in the
    /// run times of jobs that have not yet started. While a log is followed, none may be longer.
    /// Schedulers see a new maintenance window from its announcement, or from now if that is past.
    void adopt(RunSetupPtr setup);
    /// For asking what would happen without a job: takes it out, and makes a pass due.
    void withdraw(JobId job);

    const RunSetupPtr& setup() const { return m_setup; }
    std::size_t stepsTaken() const { return m_steps; }
    Time now() const { return m_now; }
    RunStatus status() const { return m_status; }
    const Occupancy& occupancy() const { return m_occupancy; }
    const Queue& queue() const { return m_queue; }
    const Outages& outages() const { return m_outages; }
    const MaintenancePlan& maintenance() const { return m_maintenance; }
    const Scheduler& scheduler() const { return *m_scheduler; }
    /// Null unless links can slow jobs.
    const Cloned<Traffic>& traffic() const { return m_traffic; }
    /// What allocators may know of this state. It is a view, and not a copy.
    Outlook outlook() const { return outlookAt(m_now); }
    /// The same at a time between now and the next step.
    Outlook outlookAt(Time time) const {
        return {workload(), m_setup->scheduler.name, m_occupancy, m_queue, time};
    }
    Situation situation() const { return situationAt(m_now); }
    Situation situationAt(Time time) const {
        return {m_setup->scheduler.name,
                *m_setup->allocator,
                workload(),
                m_occupancy,
                m_queue,
                m_maintenance,
                time,
                rules()};
    }
    /// The reserved parts that the last start was kept off; may be null.
    const PlacementPtr& keptOff() const { return m_keptOff; }
    /// The one that the last step was part of, or null.
    const Rearrangement* rearrangement() const { return m_rearranging.plan.get(); }
    /// Empty unless the queue is in that order.
    const std::optional<FairShare>& fairShare() const { return m_fairShare; }

    const WaitingJob* findWaiting(JobId job) const;
    /// Whether any job is running, waiting, or still to arrive from the workload.
    bool hasJobsLeft() const;
    /// Whether this is a replay in which the log still decides what starts.
    bool followsLog() const { return m_log.has_value(); }

    /// The metrics at `time`, which lies between now and the next step.
    Summary summaryAt(Time time) const;

private:
    enum class PassState : std::uint8_t { Done, Due, Underway };
    using Parts = std::shared_ptr<const PartList>;

    /// How far a rearrangement has been carried out.
    struct Rearranging {
        std::shared_ptr<const Rearrangement> plan;
        std::size_t preempted = 0;
        std::size_t lifted = 0;
        std::size_t started = 0;
    };

    const Workload& workload() const { return *m_setup->workload; }
    const SchedulingRules& rules() const { return m_setup->rules; }

    // The clock: simulation.cpp
    std::optional<Step> advance(Time limit);
    std::optional<Step> stepNow();
    std::optional<Step> happening();
    std::optional<Step> applyNextEvent();
    void makePassDue();
    void beginPass();
    std::optional<Step> continuePass();
    std::optional<Step> followLog();
    void tellScheduler(const Step& step);
    Time nextTime() const;
    Time nextLoggedTime() const { return m_log ? m_log->nextTime(m_now) : kNever; }
    Time nextTrafficChange() const { return m_traffic ? m_traffic->nextChange() : kNever; }
    Step conclude();
    Step halt(ProgramFault fault);
    Usage usage() const;
    Capacity idleClass() const;

    // A job's life: simulation_jobs.cpp
    Step arrive(JobId job);
    std::int64_t queueKey(JobId job);
    Step startUnlessOverruled(StartJob&& decision, const PartList& promised = {});
    Step start(const WaitingJob& waiting, Placement placement, StartedBy startedBy);
    void countUnits(JobId job, const Placement& placement, int sign);
    Step finish(const RunningJob& running);
    const RunningJob* nextToTimeOut(Time by) const;
    Step timeOut(const RunningJob& running);
    Step endPause(JobId job, StepKind kind);
    Step stop(const RunningJob& running, Parts cause);
    void enqueue(const WaitingJob& job) {
        m_queue.add(job, workload().requests[job.request].units);
    }
    WaitingJob stoppedJob(JobId job) const;
    RunningJob release(const RunningJob& running);
    std::optional<Step> placeByHand(const TimedEvent& event);
    std::optional<Step> kill(JobId job);
    std::optional<Placement> placementFor(const TimedEvent& event) const;

    // Preempting and moving: simulation_rearranging.cpp
    std::optional<Rearrangement> makeRoom();
    FailureModel preemptionModel() const;
    std::optional<Step> defragment();
    std::optional<Step> beginRearranging(Rearrangement rearrangement);
    std::optional<Step> continueRearranging();
    Step preempt(const RunningJob& running);
    Step lift(const RunningJob& running);

    // Failures: simulation_failures.cpp
    std::optional<Step> strike(FailureGenerator& strikes);
    std::optional<Step> stopNextVictim(const PartList& failing);
    std::optional<Step> takeOut(const PartList& parts, Time until, StepKind kind);
    std::optional<Step> repair(const PartList& parts);
    bool isStuckForGood() const;
    std::string cannotCopeCause() const;
    Summary summaryOfStuckRun() const;

    // Maintenance windows: simulation_maintenance.cpp
    void findWindows();
    void planMaintenance();
    Step announce();
    Time headsNextClosing() const;

    // Where links can slow jobs: simulation_traffic.cpp
    bool isPaced() const { return m_traffic && m_traffic->setsPaces(); }
    Step communicate();
    Time workDone(const RunningJob& running) const;
    void moveEnds();
    void reroute(const PartList& changed);
    std::optional<Step> updateCutOff();

    RunSetupPtr m_setup;
    Time m_now;
    Time m_patienceLimit;
    std::size_t m_steps = 0;
    RunStatus m_status = RunStatus::Running;
    std::shared_ptr<const ProgramFault> m_fault;
    FailureBudget m_budget;
    std::size_t m_nextArrival = 0;
    std::size_t m_nextEvent = 0;
    std::optional<LogFollower> m_log; ///< until the takeover
    PassState m_pass = PassState::Done;
    Occupancy m_occupancy;
    Queue m_queue;
    Cloned<Scheduler> m_scheduler;
    Time m_wakeAt = kNever; ///< when the scheduler wants a pass, whatever else happens
    bool m_schedulerWatches;
    std::optional<FairShare> m_fairShare;
    RoomMaker m_roomMaker;
    Rearranging m_rearranging;
    PlacementPtr m_keptOff;
    Outages m_outages;
    std::array<FailureGenerator, 2> m_failureGenerators;
    std::vector<std::size_t> m_windowEvents; ///< indexes of all the setup's maintenance events
    Time m_announcedUntil;
    Time m_nextAnnouncement = kNever;
    MaintenancePlan m_maintenance;
    bool m_headIsTooLate = false; ///< the clock has just stopped to say so
    LostWork m_lostWork;
    Tally m_tally;
    Cloned<Traffic> m_traffic;
    PartList m_cutOff; ///< the nodes that are down because no working path joins them to the rest
    bool m_cutOffIsStale = false;
    std::int32_t m_lastEvent = -1; ///< the event behind the last step, if one was
    Usage m_held;                  ///< the running jobs' part of the usage now
    Usage m_lastUsage;             ///< over the time that last went by

    /// The head's reason stands until the machine, the head or its windows change, if refusals do.
    struct KnownIdleClass {
        std::int64_t changes = -1;
        int request = -1;
        std::int64_t revision = -1;
        Time lastWindow{};
        Capacity idle = Capacity::NoDemand;
    };
    mutable KnownIdleClass m_knownIdle;
};

} // namespace toroscope
