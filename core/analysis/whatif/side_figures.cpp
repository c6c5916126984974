#include "core/analysis/whatif/side_figures.h"

#include "core/base/cancelled.h"
#include "core/policy/external/fault.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace toroscope {
namespace {

/// Takes a simulation forward, and adds up its work and its waiting.
class SideMeter {
public:
    /// What the event does at once. Later hits, by other failures, are a knock-on.
    struct Hits {
        int stops;
        double lostUnitHours;
    };

    SideMeter(Simulation state, const Yardstick& yardstick, std::stop_token stop)
        : m_state(std::move(state)), m_countsRounding(yardstick.countsRounding),
          m_phase(yardstick.phase), m_stop(std::move(stop)),
          m_event(yardstick.from + yardstick.notice), m_time(yardstick.from),
          m_jobs(m_state.queue().size()) {
        // One side's running jobs may be behind already, though no decision has differed yet. So
        // all of their work is counted, in place of the time that they have held.
        m_workOfEnded = heldAt(m_time);
        for (const auto& [key, running] : m_state.occupancy().byEstimatedEnd())
            m_workOfEnded -= unitsOf(running.job) * toSeconds(m_time - running.start);
    }

    const Simulation& state() const { return m_state; }
    double waited() const { return m_waited; }
    int jobs() const { return m_jobs; }

    /// Takes the steps before `time`.
    void runUntil(Time time) {
        if (time > m_event) hits();
        stepUpTo(time);
        if (time != kNever) addWaiting(m_state.queue().size(), time);
    }

    /// Runs through the moment of the event, if it has not yet.
    Hits hits() {
        if (m_hits) return *m_hits;
        stepUpTo(m_event);
        const Summary before = m_state.summaryAt(m_state.now());
        stepUpTo(m_event + kTick);
        const Summary after = m_state.summaryAt(m_state.now());
        m_hits = {after.jobFailures - before.jobFailures,
                  after.lostUnitHours - before.lostUnitHours};
        return *m_hits;
    }

    // Unit-seconds since the metrics began, at a time between the last step and the next.
    double heldAt(Time time) const {
        const Summary summary = m_state.summaryAt(time);
        const auto shareOf = [&](Capacity use) { return summary.capacity[static_cast<int>(use)]; };
        return (shareOf(Capacity::Used) + (m_countsRounding ? shareOf(Capacity::Rounding) : 0)) *
               summary.makespan * setup().machine->unitCount();
    }

    double workAt(Time time) const {
        if (setup().communication.any()) return m_workOfEnded + workOfRunning(time);
        return heldAt(time) - (slowedAt(time) - m_slowedAtFork);
    }

private:
    const RunSetup& setup() const { return *m_state.setup(); }

    double slowedAt(Time time) const {
        return m_state.traffic() ? m_state.traffic()->unitSecondsLost(time) : 0;
    }

    void stepUpTo(Time time) {
        int waiting = m_state.queue().size();
        while (const auto step = m_state.step(time - kTick)) {
            throwIfStopped(m_stop);
            addWaiting(waiting, step->time);
            waiting = m_state.queue().size();
            if (step->kind == StepKind::Arrive) ++m_jobs;
            if (step->kind == StepKind::Finish) m_workOfEnded += worthOf(step->job);
        }
    }

    int unitsOf(JobId job) const {
        const Workload& workload = *setup().workload;
        return m_countsRounding ? workload.requestOf(job).units : workload[job].size;
    }

    /// In unit-seconds.
    double worthOf(JobId job) const {
        return unitsOf(job) * toSeconds((*setup().workload)[job].run + m_phase);
    }

    void addWaiting(int jobs, Time until) {
        if (until <= m_time) return;
        m_waited += jobs * toSeconds(until - m_time);
        m_time = until;
    }

    double workOfRunning(Time time) const {
        const Traffic& traffic = *m_state.traffic();
        if (!traffic.knowsPaces() || m_state.status() != RunStatus::Running) time = m_state.now();
        double work = 0;
        for (const auto& [key, running] : m_state.occupancy().byEstimatedEnd()) {
            const Time whole = setup().workOf(running.job);
            const Time done = traffic.workDone(running.job, time);
            work += worthOf(running.job) * (done < whole ? toSeconds(done) / toSeconds(whole) : 1);
        }
        return work;
    }

    Simulation m_state;
    bool m_countsRounding;
    Time m_phase;
    std::stop_token m_stop;
    Time m_event;
    std::optional<Hits> m_hits;
    Time m_time;
    int m_jobs; ///< that were waiting at the fork, or have arrived since
    double m_waited = 0;
    double m_workOfEnded = 0;
    double m_slowedAtFork = slowedAt(m_time);
};

} // namespace

SideFigures measureSide(Simulation state, const Yardstick& yardstick, const std::stop_token& stop,
                        const ShareListener& listener) {
    SideFigures figures;
    const int units = state.setup()->machine->unitCount();
    SideMeter meter(std::move(state), yardstick, stop);
    const double workBefore = meter.heldAt(yardstick.from);

    for (int point = 0; point < kCurvePoints; ++point) {
        const Time time = yardstick.from + yardstick.curveTime(point);
        meter.runUntil(time);
        figures.work[point] = (meter.workAt(time) - workBefore) / 3600;
        if (listener) listener((point + 1.0) / (kCurvePoints + 1));
    }
    if (yardstick.wholeRun) meter.runUntil(kNever);

    figures.end = meter.state().now();
    const Summary after = meter.state().summaryAt(figures.end);
    throwIfHalted(after.fault);
    figures.copes = after.status != RunStatus::CannotCope;

    if (yardstick.wholeRun) {
        figures.busySeconds = meter.workAt(figures.end) / units;
        figures.seconds = after.makespan;
        for (const WaitBySize& waits : after.waitBySize)
            figures.jobs += waits.jobs;
        figures.waited = after.meanWait * figures.jobs;
        figures.stranded = static_cast<int>(after.strandedJobs.size());
    } else {
        figures.busySeconds = figures.work.back() * 3600 / units;
        figures.seconds = toSeconds(yardstick.until - yardstick.from);
        // The waits of only those jobs that start in time would favour the side that starts fewer.
        figures.jobs = meter.jobs();
        figures.waited = meter.waited();
    }
    const SideMeter::Hits hits = meter.hits();
    figures.stops = hits.stops;
    figures.lostUnitHours = hits.lostUnitHours;
    return figures;
}

double differenceBeyondRounding(double a, double b) {
    return std::abs(a - b) <= 1e-10 * std::max(std::abs(a), std::abs(b)) ? 0 : b - a;
}

RepeatDifference differenceOf(const SideFigures& a, const SideFigures& b) {
    // A run that gives up is short and may have been busy, so it stands idle until the other ends.
    const auto utilization = [&](const SideFigures& side) {
        const double seconds = side.copes ? side.seconds : std::max(a.seconds, b.seconds);
        return seconds > 0 ? side.busySeconds / seconds : 0;
    };
    const auto meanWait = [&](const SideFigures& side) {
        const double onwards = side.stranded * toSeconds(std::max(a.end, b.end) - side.end);
        return (side.waited + onwards) / std::max(side.jobs, 1);
    };
    return {differenceBeyondRounding(utilization(a), utilization(b)),
            differenceBeyondRounding(meanWait(a), meanWait(b)),
            differenceBeyondRounding(a.work.back(), b.work.back())};
}

} // namespace toroscope
