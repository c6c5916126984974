#pragma once

#include "core/engine/flit/job_messages.h"

namespace toroscope {

/// The flit model's part of Traffic: it turns a run's time into cycles, and messages that have
/// arrived into work. Each of a job's messages is an equal share of its phase.
class FlitTraffic {
public:
    FlitTraffic(RoutesPtr routes, const Communication& communication);

    const flit::JobMessages& messages() const { return m_messages; }
    Time workDone(JobId job) const;
    /// A time before which the job cannot have done that much work. It is now, if it has.
    Time soonestTimeOfWork(JobId job, Time work) const;

    /// `run` is the part of its work that is not communication.
    void begin(JobId job, std::vector<PartId> nodes, Time run, Time workKept, Time now);
    void remove(JobId job);
    void reroute(RoutesPtr routes) { m_messages.reroute(std::move(routes)); }
    /// Runs every cycle that has ended by `now`.
    void advanceTo(Time now);

private:
    struct Phase {
        Time run{};
        std::int64_t messages = 0;
    };

    Time timeOf(flit::Cycle cycle) const;
    Time workAfter(const Phase& phase, std::int64_t arrived) const;
    std::int64_t messagesFor(const Phase& phase, Time work) const;

    Communication m_communication;
    flit::JobMessages m_messages;
    std::map<JobId, Phase> m_phases;
    // Cycles are counted from when a job last began on an empty network.
    Time m_firstTime{};
    flit::Cycle m_firstCycle = 0;
};

} // namespace toroscope
