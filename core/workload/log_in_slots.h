#pragma once

#include "core/workload/job_log.h"

#include <functional>
#include <stop_token>

namespace toroscope {

/// What is known of the machine before its log is looked at.
struct SlotTerms {
    int slotsPerNode = 0; ///< 0 to go by the log
    /// The machine's name for a host of the log; empty if it lacks the host. Null if any will do.
    std::function<std::string_view(std::string_view)> siteName;
};

struct LogInSlots {
    JobLog log; ///< each size is in slots, with its `hosts` and `shares`
    int slotsPerNode = 1;
    int nodes = 0;    ///< that the log names
    std::string note; ///< what was taken for a slot; empty if that is just what the user said
};

/// Whether any job says how many GPUs or cores it had.
bool countsSlots(const JobLog& log);

/// Empty if it is up to the log, and its jobs shared no nodes. Throws Cancelled.
std::optional<LogInSlots> logInSlots(const JobLog& log, const SlotTerms& terms,
                                     const std::stop_token& stop);

} // namespace toroscope
