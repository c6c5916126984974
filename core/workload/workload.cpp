#include "core/workload/workload.h"

#include <algorithm>

namespace toroscope {

std::optional<JobId> Workload::find(std::string_view jobName) const {
    const auto job = std::ranges::find(jobs, jobName, &Job::name);
    if (job == jobs.end()) return std::nullopt;
    return static_cast<JobId>(job - jobs.begin());
}

} // namespace toroscope
