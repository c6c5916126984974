#pragma once

#include "core/engine/run_setup.h"

namespace toroscope {

/// The time that people see as day 0: zero, or for a log in Unix time the midnight before it began.
Time clockOrigin(const RunSetup& setup);

/// The same for a run whose first job is submitted at `start`.
Time clockOriginFor(Time start);

/// "day 12 04:10", with seconds when there are any: "day 12 04:10:33". A replay of a log with dates
/// has "2024-03-05 04:10".
std::string clockText(const RunSetup& setup, Time time);

/// Reads what clockText writes, with or without the day or the time of day; or plain seconds.
std::optional<Time> parseClock(const RunSetup& setup, std::string_view text);

/// Only the form with no date, as the time since day 0.
std::optional<Time> parseDayClock(std::string_view text);

/// "z=3, from day 2 04:00 to day 2 12:00"
std::string windowText(const RunSetup& setup, const TimedEvent& window);

} // namespace toroscope
