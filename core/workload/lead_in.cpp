#include "core/workload/lead_in.h"

#include <algorithm>

namespace toroscope {

std::optional<Time> endOfLeadIn(const JobLog& log) {
    if (!log.isPeriodDump) return std::nullopt;
    // A dump does not name its period. But every job in it ends after the period began, so from
    // the first end on nothing is missing.
    std::vector<Time> submits;
    Time firstEnd = kNever;
    Time lastEnd = Time::min();
    for (const LogRecord& record : log.records) {
        if (!record.skipReason().empty() || record.start == kNever) continue;
        submits.push_back(record.submit);
        firstEnd = std::min(firstEnd, log.endOf(record));
        lastEnd = std::max(lastEnd, log.endOf(record));
    }
    const auto earlier = std::ranges::lower_bound(submits, firstEnd) - submits.begin();
    const auto later = std::ssize(submits) - earlier;
    constexpr int kFewestToJudgeBy = 3;
    if (earlier == 0 || later < kFewestToJudgeBy) return std::nullopt;

    // Periods are mostly asked for by date. One that begins within a day shows by what is missing.
    using std::chrono::days;
    using std::chrono::floor;
    const bool onEarlierDay = floor<days>(submits.front()) < floor<days>(firstEnd);
    constexpr double kSparser = 4;
    const bool sparse = kSparser * static_cast<double>(earlier) * toSeconds(lastEnd - firstEnd) <
                        static_cast<double>(later) * toSeconds(firstEnd - submits.front());
    return onEarlierDay || sparse ? std::optional(firstEnd) : std::nullopt;
}

} // namespace toroscope
