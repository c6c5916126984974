#include "core/workload/log_repairs.h"

#include <algorithm>

namespace toroscope {

std::optional<Time> endOfLeadIn(const JobLog& log) {
    if (!log.isPeriodDump) return std::nullopt;
    // A dump does not name its period. But every job in it ends after the period began, so from
    // the first end on nothing is missing.
    std::vector<Time> submits;
    Time firstStart = kNever;
    Time firstEnd = kNever;
    Time lastEnd = Time::min();
    for (const LogRecord& record : log.records) {
        if (!record.skipReason().empty() || record.start == kNever) continue;
        submits.push_back(record.submit);
        firstStart = std::min(firstStart, record.start);
        firstEnd = std::min(firstEnd, log.endOf(record));
        lastEnd = std::max(lastEnd, log.endOf(record));
    }
    if (submits.empty()) return std::nullopt;
    const auto earlier = std::ranges::lower_bound(submits, firstEnd) - submits.begin();
    const auto later = std::ssize(submits) - earlier;

    // Periods are mostly asked for by date. One that begins within a day shows by what is missing.
    // Neither says much in a small dump, which may well be a whole history.
    using std::chrono::days;
    using std::chrono::floor;
    constexpr int kFewestToJudgeBy = 20;
    constexpr double kSparser = 4;
    const bool onEarlierDay = floor<days>(submits.front()) < floor<days>(firstEnd);
    const bool sparse = kSparser * static_cast<double>(earlier) * toSeconds(lastEnd - firstEnd) <
                        static_cast<double>(later) * toSeconds(firstEnd - submits.front());
    if (earlier > 0 && later >= kFewestToJudgeBy && (sparse || (onEarlierDay && later >= earlier)))
        return firstEnd;
    // No job waits so long for a machine that is really empty.
    if (firstStart - submits.front() > std::chrono::hours(12)) return firstStart;
    return std::nullopt;
}

} // namespace toroscope
