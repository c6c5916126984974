#pragma once

#include "core/workload/job_log.h"

#include <algorithm>

namespace toroscope {

inline bool saysWhenJobsEnded(const JobLog& log) {
    return std::ranges::any_of(log.details,
                               [](const LogDetail& each) { return each.end != kNever; });
}

/// When the log was written. Only for a log that says when jobs ended.
inline bool wasStillRunning(const JobLog& log, const LogRecord& record) {
    const LogDetail* detail = log.detailOf(record);
    return detail != nullptr && detail->end == kNever && record.start != kNever;
}

} // namespace toroscope
