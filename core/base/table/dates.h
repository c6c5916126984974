#pragma once

#include "core/base/time.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Dates and lengths of time as people write them. Nothing depends on this computer's time zone.

namespace toroscope {

/// How to read 05/03/2024.
enum class DayOrder : std::uint8_t { DayFirst, MonthFirst };

struct WrittenDate {
    Time sinceEpoch{};          ///< by the clock that wrote it
    std::optional<Time> offset; ///< of that clock from UTC, if it says
    bool usedOrder = false;
    bool hasTimeOfDay = false;
};

/// "2024-03-05T10:00:00+01:00", "05.03.2024 10:00", "3/5/24 10:00 AM", "Tue Mar 5 10:00:00 2024"
/// and the like, from 1970 on.
std::optional<WrittenDate> parseDate(std::string_view text, DayOrder order);
/// The order that `text` must have, if it is a date in only one of them.
std::optional<DayOrder> evidentOrder(std::string_view text);
/// "2024-03-15 14:30:00" for "20240315143000" or "20240315T143000", and "2024-03-15" for
/// "20240315". Empty unless it is such a date from 1990 to 2059.
std::optional<std::string> punctuatedDate(std::string_view text);
/// "14:30:00" for "143000" and "14:30" for "1430". Anything else is unchanged.
std::string punctuatedTime(std::string_view text);
/// "2019-07-31 22:29:13"
std::string dateText(std::chrono::sys_days origin, Time time);

/// The seconds in "min", "hours" or "ms".
std::optional<double> secondsInUnit(std::string_view word);
/// "1-02:03:04", "02:03:04", "1 day, 2:03:04", "1h 30m" or "90 min", but not a bare number.
/// `pairUnit` is the seconds in the 1 of "1:30"; without it, that is not read.
std::optional<Time> parseSpan(std::string_view text, std::optional<double> pairUnit);

} // namespace toroscope
