#pragma once

#include "core/engine/history.h"

namespace toroscope {

/// How one job fared in one run.
struct Fate {
    JobId job{};
    Time firstStart = kNever;
    Time finish = kNever; ///< kNever if it was killed or stranded
    Time waited{};        ///< in all, after failures too
    int stops = 0;
    bool killed = false;
};

/// A job that fared differently in two runs, A and B.
struct JobChange {
    Fate a;
    Fate b;
    /// It was hit by a failure or a kill that the other run lacks, or meets on another machine or
    /// under other rules for failures. Any other change is a knock-on.
    bool victim = false;

    Time extraWait() const { return b.waited - a.waited; }
    bool isLater() const { return b.finish > a.finish; }
    /// Empty unless it finished in both.
    std::optional<Time> delay() const;
};

/// Where two runs first start, stop or end jobs differently.
struct Parting {
    Moment inA;
    Moment inB;
    std::string text;
};

struct Comparison {
    struct Total {
        int jobs = 0;
        double delay = 0; ///< seconds, summed over those that finished in both
    };

    Summary a;
    Summary b;
    std::optional<Parting> parting;
    bool failuresDiffer = false; ///< or kills; if not, no job can be a victim
    std::shared_ptr<const RunSetup> setupA;
    std::shared_ptr<const RunSetup> setupB;
    std::optional<Time> horizon;
    /// The first part to fail or job to go differently, and the end of the horizon after that.
    Time from = kNever;
    Time until = kNever;
    /// If they differ by a maintenance window, from `from` to its start, where the horizon begins.
    Time notice{};
    double utilizationInHorizonA = 0;
    double utilizationInHorizonB = 0;
    /// Jobs that began or were hit by `until` in either run, by extra wait in B, longest first.
    std::vector<JobChange> changes;
    Total victims;
    /// The work that the victims lose at once, in B less in A. Unlike their delay, it is no
    /// knock-on.
    double victimsLostUnitHours = 0;
    Total later;           ///< knock-on: finished later in B, or not at all
    Total earlier;         ///< knock-on: finished sooner in B, or only there
    int unmatchedJobs = 0; ///< in only one of the workloads
    std::string caveat;    ///< see takeoverCaveat
};

/// Both histories must be complete. Jobs are matched by id, and repeated ids in order.
Comparison compareRuns(const History& a, const History& b, std::optional<Time> horizon);

} // namespace toroscope
