#include "core/scenario/event_clock.h"

#include "core/base/table/dates.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/scenario/dated_settings.h"
#include "core/scenario/values.h"
#include "core/workload/job_log.h"

#include <fmt/core.h>

namespace toroscope {

void readEventTime(std::string_view name, std::string_view text, Time& time, std::string& onClock) {
    text = trimmed(text);
    const bool isDay = lowerCase(text).starts_with("day") && parseDayClock(text);
    if (isDay || (!parseNumber(text) && standardDate(name, text))) {
        onClock = text;
    } else if (parseDate(text, DayOrder::DayFirst) || parseDate(text, DayOrder::MonthFirst)) {
        throw InputError(fmt::format("{} {} must have its year first, as in 2024-03-05 10:00", name,
                                     inQuotes(text)));
    } else {
        time = secondsFrom(name, text, {0, kMaxSeconds},
                           R"(a number of seconds, or a time such as "7d", "day 12 04:10" or )"
                           R"("2024-03-05 10:00")");
    }
}

EventClock::EventClock(const Workload& workload)
    : EventClock(workload.log.get(), workload.arriving > 0 ? workload.jobs.front().submit : Time{},
                 workload.stretch != 1) {}

EventClock::EventClock(const JobLog* log, Time firstSubmit, bool stretched)
    : m_calendar(log != nullptr ? log->calendarOrigin : std::nullopt),
      m_dayZero(clockOriginFor(firstSubmit)), m_stretched(stretched) {}

Event EventClock::settled(Event event) const {
    blaming(event.origin, [&] {
        if (!event.atOnClock.empty()) event.at = timeOf("at", std::exchange(event.atOnClock, {}));
        if (!event.announcedOnClock.empty())
            event.announced = timeOf("announced", std::exchange(event.announcedOnClock, {}));
    });
    return event;
}

Time EventClock::timeOf(std::string_view name, std::string_view text) const {
    if (const auto since = parseDayClock(text)) return m_dayZero + *since;
    const auto refusal = [&](std::string_view cause) {
        return InputError(fmt::format("{} {} {}", name, inQuotes(text), cause));
    };
    if (!hasDates())
        throw refusal(fmt::format(R"(is a date, but {}; give seconds, or a time as "day 12 04:10")",
                                  m_calendar ? "load moves the log's jobs off their dates"
                                             : "the workload has none"));
    const Time time = secondOf(parseDate(text, DayOrder::DayFirst).value().sinceEpoch);
    if (time < Time::zero())
        throw refusal("is before the log's clock starts, at " + dateText(*m_calendar, {}));
    return time;
}

} // namespace toroscope
