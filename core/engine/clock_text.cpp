#include "core/engine/clock_text.h"

#include "core/base/table/dates.h"
#include "core/base/text.h"
#include "core/engine/logged_run.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

Time clockOrigin(const RunSetup& setup) {
    return calendarOf(setup) ? Time::zero() : clockOriginFor(setup.start());
}

Time clockOriginFor(Time start) {
    const bool unixTime = start > std::chrono::years(10);
    return unixTime ? std::chrono::floor<std::chrono::days>(start) : Time::zero();
}

std::string clockText(const RunSetup& setup, Time time) {
    if (const auto calendar = calendarOf(setup)) {
        std::string date = dateText(*calendar, std::chrono::floor<std::chrono::seconds>(time));
        if (date.ends_with(":00")) date.resize(date.size() - 3);
        return date;
    }
    const Time since = std::max(time - clockOrigin(setup), Time::zero());
    const auto seconds = std::chrono::floor<std::chrono::seconds>(since).count();
    auto text =
        fmt::format("day {} {:02}:{:02}", seconds / 86400, seconds / 3600 % 24, seconds / 60 % 60);
    if (seconds % 60 != 0) text += fmt::format(":{:02}", seconds % 60);
    return text;
}

std::optional<Time> parseClock(const RunSetup& setup, std::string_view text) {
    if (const auto seconds = parseSeconds(trimmed(text))) return seconds;
    // Only with the year first, since 05/03 could be either of two days.
    if (const auto calendar = calendarOf(setup))
        if (const auto date = parseDate(trimmed(text), DayOrder::DayFirst);
            date && !date->usedOrder)
            return date->sinceEpoch - calendar->time_since_epoch();
    const auto since = parseDayClock(text);
    return since ? std::optional(clockOrigin(setup) + *since) : std::nullopt;
}

std::optional<Time> parseDayClock(std::string_view text) {
    auto words = splitAtAny(text, " ");
    std::vector<std::string_view> fields{"0"};
    if (words.size() >= 2 && lowerCase(words[0]) == "day") {
        fields = {words[1]};
        words.erase(words.begin(), words.begin() + 2);
    } else if (words.empty()) {
        return std::nullopt;
    }
    if (words.size() > 1) return std::nullopt;
    if (!words.empty()) std::ranges::copy(splitAtAny(words[0], ":"), std::back_inserter(fields));

    constexpr std::array<std::pair<int, int>, 4> kLimitsAndSeconds{
        {{1'000'000, 86400}, {24, 3600}, {60, 60}, {60, 1}}};
    if (fields.size() > kLimitsAndSeconds.size()) return std::nullopt;
    Time time{};
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const auto [limit, seconds] = kLimitsAndSeconds[index];
        const auto value = parseInteger(fields[index]);
        if (!value || *value < 0 || *value >= limit) return std::nullopt;
        time += std::chrono::seconds(*value * seconds);
    }
    return time;
}

std::string windowText(const RunSetup& setup, const TimedEvent& window) {
    return fmt::format("{}, from {} to {}", printable(window.target), clockText(setup, window.at),
                       clockText(setup, window.at + window.duration.value()));
}

} // namespace toroscope
