#include "core/report/report.h"

#include "core/base/text.h"
#include "core/engine/clock_text.h"

#include <fmt/core.h>

namespace toroscope {

std::string_view statusName(RunStatus status) {
    if (status == RunStatus::Running) return "running";
    if (status == RunStatus::Halted) return "halted";
    return status == RunStatus::Finished ? "finished" : "cannot-cope";
}

int skippedCount(const Workload& workload) {
    int total = 0;
    for (const auto& [reason, count] : workload.skipped)
        total += count;
    return total;
}

std::string countOfJobs(std::int64_t count) {
    return withCommas(count) + (count == 1 ? " job" : " jobs");
}

std::map<std::string, std::vector<const RejectedJob*>> rejectionsByKind(const Workload& workload) {
    std::map<std::string, std::vector<const RejectedJob*>> kinds;
    for (const RejectedJob& job : workload.rejected)
        kinds[job.tooLarge ? "larger than the machine" : job.reason].push_back(&job);
    return kinds;
}

std::string leadInText(const RunSetup& setup) {
    const auto end = setup.workload->leadInEnd;
    if (!end) return {};
    return fmt::format("The first {} are not measured: the dump holds only some of their jobs.",
                       spanText(*end - setup.start()));
}

std::string stuckRunText(const RunSetup& setup, const Summary& summary) {
    if (summary.status != RunStatus::CannotCope) return {};
    return fmt::format("Utilization is measured until {}. The stranded jobs' waits never end, so "
                       "the waits and turnarounds shown are lower bounds.",
                       clockText(setup, setup.measuredFrom() + fromSeconds(summary.makespan)));
}

std::vector<std::string> runWarnings(const RunSetup& setup, const RunResult& result) {
    std::vector<std::string> warnings;
    if (const auto& rejected = setup.workload->rejected; !rejected.empty()) {
        std::string warning = fmt::format("job {} is rejected: {}", inQuotes(rejected.front().name),
                                          rejected.front().reason);
        if (rejected.size() > 1)
            warning +=
                fmt::format(" ({} jobs are rejected in all)", withCommas(std::ssize(rejected)));
        if (rejected.size() > setup.workload->jobs.size() && rejected.front().tooLarge)
            warning += "; scale = fit maps a log's machine onto this one";
        warnings.push_back(std::move(warning));
    }
    for (const std::string& warning : result.warnings)
        warnings.push_back(printable(warning));
    if (result.summary.jobsCompleted > 0 && result.summary.waitBySize.empty())
        warnings.emplace_back(
            "no job was submitted after the warm-up, so the metrics leave out every job");
    return warnings;
}

} // namespace toroscope
