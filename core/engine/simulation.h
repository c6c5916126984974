#pragma once

#include "core/engine/run_setup.h"
#include "core/engine/tally.h"
#include "core/schedule/wait_reason.h"

namespace toroscope {

/// The live state of a run. It is a plain value: a checkpoint is a copy.
///
/// At one instant it handles completions, then the scenario's events, then arrivals, and then makes
/// one scheduling pass, in which every start is a step of its own.
class Simulation {
public:
    explicit Simulation(RunSetupPtr setup);

    /// Takes the next step, unless the run is over or that step comes after `limit`.
    std::optional<Step> step(Time limit = kNever);
    /// Carries on under a setup that differs from this one only in events still to come.
    void adopt(RunSetupPtr setup) { m_setup = std::move(setup); }

    const RunSetupPtr& setup() const { return m_setup; }
    std::size_t stepsTaken() const { return m_steps; }
    Time now() const { return m_now; }
    /// Leaves `Running` only once `step` has found nothing more to do.
    RunStatus status() const { return m_status; }
    const Occupancy& occupancy() const { return m_occupancy; }
    const Queue& queue() const { return m_queue; }
    const Dispatcher& dispatcher() const { return m_dispatcher; }
    Situation situation() const;
    const WaitingJob* findWaiting(JobId job) const;
    /// Whether any job is running, waiting, or still to arrive from the workload.
    bool hasJobsLeft() const;

    /// The metrics at `time`, which lies between now and the next step.
    Summary summaryAt(Time time) const;

private:
    enum class PassState : std::uint8_t { Done, Due, Underway };

    const Workload& workload() const { return *m_setup->workload; }
    std::optional<Step> stepNow();
    std::optional<Step> continuePass();
    Time nextTime() const;
    void conclude();
    Usage usage() const;
    Capacity idleClass() const;

    Step arrive(JobId job);
    Step start(const WaitingJob& waiting, Placement placement, StartedBy startedBy);
    Step finish(const RunningJob& running);
    RunningJob release(const RunningJob& running);
    std::optional<Step> apply(const TimedEvent& event);
    std::optional<Step> placeByHand(const TimedEvent& event);
    std::optional<Step> kill(JobId job);
    std::optional<Placement> placementFor(const TimedEvent& event) const;

    RunSetupPtr m_setup;
    Time m_now;
    std::size_t m_steps = 0;
    RunStatus m_status = RunStatus::Running;
    std::size_t m_nextArrival = 0;
    std::size_t m_nextEvent = 0;
    PassState m_pass = PassState::Done;
    Occupancy m_occupancy;
    Queue m_queue;
    Dispatcher m_dispatcher;
    Tally m_tally;
    int m_unitsAskedFor = 0;
    Usage m_usage; ///< over the time that last went by

    /// The head's reason stands until the machine or the head changes.
    struct KnownIdleClass {
        std::int64_t changes = -1;
        int request = -1;
        Capacity idle = Capacity::NoDemand;
    };
    mutable KnownIdleClass m_knownIdle;
};

} // namespace toroscope
