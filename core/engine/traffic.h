#pragma once

#include "core/engine/flow/link_traffic.h"

namespace toroscope {

/// The part of a simulation that says how fast jobs go, where links can slow them. It is
/// copied with the simulation.
///
/// A job's *work* is the time that it would take at full pace: its run time, plus the shortest that
/// its own phase of communication could be.
class Traffic {
public:
    virtual ~Traffic() = default;
    virtual std::unique_ptr<Traffic> clone() const = 0;

    /// Otherwise every job goes at full pace, and it is told of none.
    virtual bool setsPaces() const = 0;
    /// When the next computing job begins to communicate.
    virtual Time nextChange() const = 0;
    virtual Time workDone(JobId job, Time now) const = 0;
    /// When, at its present pace, the job will have done that much work.
    virtual Time timeOfWork(JobId job, Time work) const = 0;
    /// What failed parts have cost so far by slowing jobs that would have gone at full pace.
    virtual double unitSecondsLost(Time /*now*/) const { return 0; }
    /// Otherwise times of work are only the soonest possible.
    virtual bool knowsPaces() const = 0;
    /// The nodes that no working path joins to the rest.
    virtual const PartList& cutOff() const = 0;
    virtual LinkTraffic onLinks() const = 0;
    /// Roughly, what a copy takes beyond its jobs.
    virtual std::size_t extraBytes() const = 0;

    /// It works from `now`, which is still to come for a job that must restart first.
    virtual void start(JobId id, const Job& job, PlacementPtr placement, Time workKept,
                       Time now) = 0;
    /// For the job that nextChange is about, which it returns.
    virtual JobId beginCommunicating(Time now) = 0;
    virtual void remove(JobId job, Time now) = 0;
    virtual void reroute(const PartSet& down, Time now) = 0;
    /// Returns whether times of work have changed.
    virtual bool advanceTo(Time now) = 0;
    /// Where paces are known: the jobs that have started or changed pace since the last call.
    virtual std::vector<JobId> takeRepaced() = 0;

protected:
    Traffic() = default;
    Traffic(const Traffic&) = default;
    Traffic& operator=(const Traffic&) = default;
};

} // namespace toroscope
