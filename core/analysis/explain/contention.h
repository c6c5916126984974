#pragma once

#include "core/engine/snapshot.h"

namespace toroscope {

/// One job's part of the load on a directed link, in flits for each flit that every rank injects.
struct LinkShare {
    JobId job;
    double load;
};

/// How a running job on a grid is faring.
struct Contention {
    /// How scattered its ranks are; see core/machine/grid/spread.h.
    double meanDistance = 0;
    double dispersal = 0;
    bool communicating = false;

    // The rest is for a job that is communicating.

    Time timeCommunicating{}; ///< since it began to, in this stretch
    double meanHops = 0;
    double crowding = 1;
    double messageTime = 0; ///< time units
    double compactTime = 0; ///< the same, were it alone on the most compact box of its size
    double slowdown = 1;    ///< see Communication::slowdown
    std::optional<DirectedLink> bottleneck; ///< the busiest that it uses; none for a lone rank
    std::vector<LinkShare> sharers;         ///< of the bottleneck, itself included

    // The flit model's own figures, as of the last step. Those above are the flow model's.

    std::int64_t messages = 0;
    std::int64_t arrived = 0;
    std::optional<double> meanLatency; ///< time units
};

/// Empty unless the job is running on a grid.
std::optional<Contention> contentionOf(const Snapshot& snapshot, JobId job);

/// The jobs that use a directed link, heaviest first.
std::vector<LinkShare> sharersOf(const LinkTraffic& traffic, DirectedLink link);

/// A sentence or two for people.
std::string contentionText(const RunSetup& setup, JobId job, const Contention& contention);

} // namespace toroscope
