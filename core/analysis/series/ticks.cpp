#include "core/analysis/series/ticks.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace toroscope::series {
namespace {

using namespace std::chrono_literals;

constexpr Time kOneDay = 24h;

Time roundInterval(Time least) {
    constexpr std::array<Time, 17> kWithinDay{1s,    2s,    5s,    10s, 15s, 30s, 1min, 2min, 5min,
                                              10min, 15min, 30min, 1h,  2h,  3h,  6h,   12h};
    for (const Time interval : kWithinDay)
        if (interval >= least) return interval;
    for (Time decade = kOneDay;; decade *= 10)
        for (const int factor : {1, 2, 5})
            if (factor * decade >= least) return factor * decade;
}

using TickCalendar = std::optional<std::chrono::sys_days>;

std::string tickDay(Time since, const TickCalendar& calendar) {
    if (!calendar) return fmt::format("day {}", since / kOneDay);
    constexpr std::array kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                 "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const std::chrono::year_month_day date(*calendar + std::chrono::days(since / kOneDay));
    return fmt::format("{} {}", static_cast<unsigned>(date.day()),
                       kMonths.at(static_cast<unsigned>(date.month()) - 1));
}

std::string tickClock(Time since, Time interval, const TickCalendar& calendar) {
    if (since % kOneDay == 0s) return tickDay(since, calendar);
    const auto clock = fmt::format("{:02}:{:02}", since / 1h % 24, since / 1min % 60);
    return interval < 1min ? fmt::format("{}:{:02}", clock, since / 1s % 60) : clock;
}

std::string tickLabel(Time since, Time interval, Time last) {
    if (interval < 1min && last <= 5min) return fmt::format("{} s", since / 1s);
    if (interval >= 1min && interval < 1h && last <= 4h) return fmt::format("{} min", since / 1min);
    if (interval >= 1h && interval < kOneDay && last <= kOneDay)
        return fmt::format("{} h", since / 1h);
    return tickClock(since, interval, {});
}

} // namespace

std::vector<TimeTick> timeTicks(Time origin, Time from, Time to, int gaps, TickCalendar calendar) {
    const Time interval = roundInterval((to - from) / std::max(gaps, 1));
    const Time first =
        (std::max(from - origin, Time::zero()) + interval - kTick) / interval * interval;
    std::vector<TimeTick> ticks;
    for (Time since = first; origin + since <= to; since += interval)
        ticks.push_back({origin + since, calendar ? tickClock(since, interval, calendar)
                                                  : tickLabel(since, interval, to - origin)});
    // Times of day alone would not say which day.
    const auto isClock = [](const TimeTick& tick) { return tick.label.find(':') == 2; };
    if ((calendar || first > kOneDay) && !ticks.empty() && std::ranges::all_of(ticks, isClock))
        ticks.front().label = tickDay(first, calendar) + ' ' + ticks.front().label;
    return ticks;
}

double roundTop(double value) {
    // A mean of whole numbers may come out a hair above the largest of them.
    constexpr double kSlack = 1 + 1e-9;
    for (double decade = 1;; decade *= 10)
        for (const double factor : {2, 3, 4, 6, 8, 10})
            if (factor * decade * kSlack >= value && factor * decade != 3) return factor * decade;
}

Time roomFor(Time span) {
    Time room = 1min;
    while (room < span)
        room += room / 4;
    return room;
}

} // namespace toroscope::series
