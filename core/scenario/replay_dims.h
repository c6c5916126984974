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

/// The machine of a replay that has no `dims`: that of its node map, or else the smallest that
/// holds the nodes of its log. Throws InputError or Cancelled.
Dims dimsOfReplay(const Scenario& scenario, const JobLog* log, const std::stop_token& stop);

} // namespace toroscope
