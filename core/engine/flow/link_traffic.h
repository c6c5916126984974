#pragma once

#include "core/engine/flow/flow.h"
#include "core/workload/workload.h"

namespace toroscope {

/// What is on the links of a grid at one moment. Immutable.
struct LinkTraffic {
    struct Sender {
        Time since{};
        FootprintPtr footprint;
        // In the flit model, up to the last step:
        std::int64_t messages = 0;
        std::int64_t arrived = 0;
        std::optional<double> meanLatency; ///< time units
    };

    RoutesPtr routes;
    std::vector<Load> totals;        ///< by DirectedLink
    std::map<JobId, Sender> senders; ///< the jobs that are communicating

    /// In flits for each flit that every rank injects.
    double loadOn(DirectedLink link) const {
        return 1.0 * totals[link] / loadOfOneFlit(routes->grid());
    }
};

} // namespace toroscope
