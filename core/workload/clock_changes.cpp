#include "core/workload/log_repairs.h"

#include "core/base/table/dates.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace toroscope {
namespace {

constexpr Time kClockStep = std::chrono::hours(1);
/// Countries differ in the hour of the change.
constexpr Time kChangeSlack = std::chrono::hours(2);

/// Each 02:00 on a Sunday of spring or autumn that is in or near [from, to], from 1970.
std::vector<Time> nightsOfChange(Time from, Time to) {
    using namespace std::chrono;
    std::vector<Time> nights;
    sys_days day(ceil<days>(from - kChangeSlack - hours(2)));
    day += Sunday - weekday(day);
    // No job runs for years, and a damaged one must not cost much.
    to = std::min<Time>(to, from + days(365));
    for (; day.time_since_epoch() + hours(2) <= to + kChangeSlack; day += weeks(1)) {
        const month when = year_month_day(day).month();
        if (when == March || when == April || (when >= September && when <= November))
            nights.emplace_back(day.time_since_epoch() + hours(2));
    }
    return nights;
}

/// A gain of an hour may as well be a suspension, unless it is on one of the Sundays when clocks go
/// forward in Europe, North America, Australia or New Zealand.
bool clocksGoForwardOn(Time night) {
    using namespace std::chrono;
    const year_month_day date{sys_days(floor<days>(night))};
    const unsigned day{date.day()};
    if (date.month() == March) return (day >= 8 && day <= 14) || day >= 25;
    if (date.month() == April) return day <= 7 && date.year() < year(2007);
    return (date.month() == September && day >= 24) || (date.month() == October && day <= 7);
}

/// How far the clock's readings at a job's start and end are from the time that passed.
std::optional<Time> clockGainOf(const JobLog& log, const LogRecord& record) {
    const LogDetail* detail = log.detailOf(record);
    if (detail == nullptr || detail->end == kNever || record.start == kNever ||
        record.run <= Time::zero())
        return std::nullopt;
    return detail->end - record.start - record.run - detail->suspended;
}

struct ClockChange {
    Time gain{};
    Time firstEnd = kNever; ///< of the jobs that span it
    Time lastStart = Time::min();
    int line = 0;
    int witnesses = 0; ///< jobs that show it
};

/// By the night on which each happened.
std::map<Time, ClockChange> clockChangesIn(const JobLog& log) {
    std::map<Time, ClockChange> changes;
    for (const LogRecord& record : log.records) {
        const auto gain = clockGainOf(log, record);
        if (!gain || std::chrono::abs(*gain) != kClockStep) continue;
        const LogDetail& detail = *log.detailOf(record);
        for (const Time night : nightsOfChange(record.start, detail.end)) {
            if (*gain > Time::zero() && !clocksGoForwardOn(night)) continue;
            ClockChange& change =
                changes.try_emplace(night, ClockChange{.gain = *gain, .line = detail.line})
                    .first->second;
            if (change.gain != *gain) continue;
            change.firstEnd = std::min(change.firstEnd, detail.end);
            change.lastStart = std::max(change.lastStart, record.start);
            ++change.witnesses;
        }
    }
    if (changes.empty()) return changes;
    // A job that ran right through a night with no gain rules that night out.
    for (const LogRecord& record : log.records) {
        if (clockGainOf(log, record) != Time::zero() || record.run > std::chrono::days(100))
            continue;
        auto night = changes.upper_bound(record.start + kChangeSlack);
        while (night != changes.end() && night->first + kChangeSlack < log.detailOf(record)->end)
            night = changes.erase(night);
    }
    // A long job spans several nights, of which one saw the change: the one with most witnesses.
    constexpr Time kSeason = std::chrono::days(80);
    for (auto night = changes.begin(); night != changes.end();) {
        const auto next = std::next(night);
        if (next == changes.end() || next->first - night->first > kSeason) {
            night = next;
        } else if (next->second.witnesses > night->second.witnesses) {
            night = changes.erase(night);
        } else {
            changes.erase(next);
        }
    }
    return changes;
}

} // namespace

void undoClockChanges(JobLog& log, const Origin& file) {
    const auto changes = clockChangesIn(log);
    // The last first, so that each still finds the times before it as they were written.
    for (const auto& entry : std::views::reverse(changes)) {
        const ClockChange& change = entry.second;
        const Time at = std::min(std::max(entry.first, change.lastStart + kTick), change.firstEnd);
        const auto move = [&](Time& time) {
            if (time != kNever && time >= at) time -= change.gain;
        };
        for (LogRecord& record : log.records) {
            // The hour that repeats has starts on both sides of the change.
            const bool spansIt =
                clockGainOf(log, record) == change.gain && record.start <= change.lastStart;
            // It has ends on both sides too, and a job with no gain ended on the side where it
            // started.
            const bool endsBefore = clockGainOf(log, record) == Time::zero() && record.start < at;
            if (!spansIt) {
                move(record.submit);
                move(record.start);
            }
            if (record.detail >= 0 && !endsBefore) move(log.details[record.detail].end);
        }
        log.warnings.push_back(messageAt(
            {file.source, change.line},
            fmt::format("the clocks went {} an hour on {}, during this job; later times are kept "
                        "to the clock before that",
                        change.gain < Time::zero() ? "back" : "forward",
                        dateText({}, entry.first).substr(0, 10))));
    }
    log.sortBySubmitTime();
}

std::string clockChangeHint(const JobLog& log, const LogRecord& holder, Time start) {
    if (!log.calendarOrigin || log.utcOffset ||
        holder.start + holder.run - start > kClockStep + kLongestHandover)
        return {};
    const Time origin = log.calendarOrigin->time_since_epoch();
    const auto nights = nightsOfChange(origin + holder.start, origin + start);
    if (nights.empty()) return {};
    return fmt::format(
        "; if the clocks went back on {}, write the log in UTC, as TZ=UTC sacct does",
        dateText({}, nights.back()).substr(0, 10));
}

} // namespace toroscope
