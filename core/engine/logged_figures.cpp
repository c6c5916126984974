#include "core/engine/logged_figures.h"

#include "core/engine/tally.h"

#include <algorithm>
#include <ranges>

namespace toroscope {

std::optional<LoggedFigures> loggedFiguresOf(const JobLog& log, std::span<const LogRecord> records,
                                             double machineSize, Time from) {
    auto jobs = records | std::views::filter(
                              [](const LogRecord& record) { return record.skipReason().empty(); });
    const auto startOf = [](const LogRecord& job) {
        return job.start == kNever ? job.submit : std::max(job.start, job.submit);
    };
    LoggedFigures figures{machineSize};
    std::vector<Time> waits;
    Time lastArrival = from;
    Time lastEnd = from;
    for (const LogRecord& job : jobs) {
        lastArrival = std::max(lastArrival, job.submit);
        lastEnd = std::max(
            {lastEnd, startOf(job) + job.run, job.start == kNever ? from : log.endOf(job)});
        if (job.start == kNever || job.submit < from) continue;
        waits.push_back(startOf(job) - job.submit);
        figures.meanWait += toSeconds(waits.back());
        figures.meanTurnaround += toSeconds(waits.back() + (log.endOf(job) - job.start));
    }
    if (waits.empty()) return std::nullopt;
    figures.meanWait /= static_cast<double>(waits.size());
    figures.meanTurnaround /= static_cast<double>(waits.size());
    figures.p95Wait = percentile95Of(waits);
    figures.makespan = toSeconds(lastEnd - from);

    const auto utilizationUntil = [&](Time until) {
        double work = 0;
        for (const LogRecord& job : log.records) {
            if (!job.skipReason().empty()) continue;
            const Time start = startOf(job);
            work += job.processors * toSeconds(std::clamp(start + job.run, from, until) -
                                               std::clamp(start, from, until));
        }
        // Jobs that shared a node briefly count twice.
        return std::min(1.0, work / (machineSize * toSeconds(until - from)));
    };
    figures.utilization = utilizationUntil(lastEnd);
    if (lastArrival > from) figures.utilizationToLastArrival = utilizationUntil(lastArrival);
    return figures;
}

} // namespace toroscope
