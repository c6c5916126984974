#pragma once

#include "core/base/time.h"

#include <string>
#include <string_view>
#include <vector>

namespace toroscope {

/// The most records in a log, or jobs in a synthetic workload.
inline constexpr int kMaxJobs = 10'000'000;

struct LogRecord {
    std::string name;
    Time submit{}; ///< negative when unknown
    Time run{};
    Time estimate{};
    double processors = 0;

    /// Why the record cannot be run; empty when it can.
    std::string_view skipReason() const {
        if (run <= Time::zero()) return "no run time";
        if (processors <= 0) return "no size";
        return submit < Time::zero() ? "no submit time" : "";
    }
};

/// A log as it was read, before any setting is applied.
struct JobLog {
    std::vector<LogRecord> records; ///< by submit time; file order breaks ties
    double machineSize = 1;         ///< processors, by its header or else its largest job
    std::string hash;
};

} // namespace toroscope
