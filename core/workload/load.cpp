#include "core/workload/load.h"

#include "core/base/input_error.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

std::pair<Time, Time> submissionSpan(const std::vector<Job>& jobs) {
    if (jobs.empty()) return {};
    const auto [first, last] = std::ranges::minmax_element(jobs, {}, &Job::submit);
    return {first->submit, last->submit};
}

} // namespace

std::optional<double> offeredLoad(const Workload& workload, int machineSize) {
    auto [first, last] = submissionSpan(workload.jobs);
    first = std::max(first, workload.leadInEnd.value_or(first));
    if (first >= last) return std::nullopt;
    double work = 0;
    for (const Job& job : workload.jobs)
        if (job.submit >= first) work += workload.requests[job.request].units * toSeconds(job.run);
    return work / (machineSize * toSeconds(last - first));
}

void stretchToLoad(Workload& workload, int machineSize, double load) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(fmt::format("load {} cannot be reached: {}", load, cause));
    };
    const auto offered = offeredLoad(workload, machineSize);
    if (workload.jobs.empty()) refuse("there is no job that the machine can hold");
    if (!offered) refuse("the workload has no span, since every job is submitted at one time");
    if (*offered == 0) refuse("the workload has no work, since every run time is 0");

    const double stretch = *offered / load;
    const auto [first, last] = submissionSpan(workload.jobs);
    if (toSeconds(first) + toSeconds(last - first) * stretch > kMaxSeconds)
        refuse(fmt::format("submissions would go on past {:g} s", kMaxSeconds));
    const auto move = [stretch, from = first](Time& time) {
        const double since = static_cast<double>((time - from).count()) * stretch;
        // A rejected job may lie outside the span of the others.
        time = from + Time{std::llround(std::clamp(since, -static_cast<double>(from.count()),
                                                   kMaxSeconds * 1e6))};
    };
    std::ranges::for_each(workload.jobs, move, &Job::submit);
    for (RejectedJob& rejected : workload.rejected)
        move(rejected.job.submit);
    if (workload.leadInEnd) move(*workload.leadInEnd);
    workload.stretch = stretch;
}

} // namespace toroscope
