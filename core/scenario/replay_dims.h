#pragma once

#include "core/scenario/scenario.h"
#include "core/workload/job_log.h"

#include <stop_token>

namespace toroscope {

struct LoggedNodes {
    int count = 0;
    std::vector<std::vector<int>> someLists; ///< of node numbers, as a replay would lay them out

    /// Throws InputError.
    void requireAtMost(int most) const;
};

/// Gives a replay that has no `dims` those of its node map, or else the least that hold the nodes
/// of its log. With no `network` either, a log that the default one cannot replay gets `flat`.
/// Throws InputError or Cancelled.
Scenario sizedForReplay(const Scenario& scenario, const JobLog* log, const std::stop_token& stop);

} // namespace toroscope
