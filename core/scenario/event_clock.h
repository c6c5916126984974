#pragma once

#include "core/scenario/event.h"

namespace toroscope {

struct JobLog;

/// Sets `time` from seconds or a duration, or else keeps a date or "day 12 04:10" in `onClock`.
/// Throws InputError, calling the value `name`.
void readEventTime(std::string_view name, std::string_view text, Time& time, std::string& onClock);

/// What dates and days mean in one run.
class EventClock {
public:
    explicit EventClock(const Workload& workload);
    /// `log` may be null. It is `stretched` if `load` has moved its jobs off their dates.
    EventClock(const JobLog* log, Time firstSubmit, bool stretched);

    /// The event with its times in seconds. Throws InputError for a date that the run lacks.
    Event settled(Event event) const;
    /// Whether the run's times are those of a calendar.
    bool hasDates() const { return m_calendar && !m_stretched; }
    /// The second of a date, which counts from 1970. There must be dates.
    Time secondOf(Time date) const { return date - m_calendar->time_since_epoch(); }

private:
    Time timeOf(std::string_view name, std::string_view text) const;

    std::optional<std::chrono::sys_days> m_calendar;
    Time m_dayZero;
    bool m_stretched;
};

} // namespace toroscope
