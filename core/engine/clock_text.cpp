#include "core/engine/clock_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

Time clockOrigin(const RunSetup& setup) {
    const Time start = setup.start();
    const bool unixTime = start > std::chrono::years(10);
    return unixTime ? std::chrono::floor<std::chrono::days>(start) : Time::zero();
}

std::string clockText(const RunSetup& setup, Time time) {
    const Time since = std::max(time - clockOrigin(setup), Time::zero());
    const auto seconds = std::chrono::floor<std::chrono::seconds>(since).count();
    auto text =
        fmt::format("day {} {:02}:{:02}", seconds / 86400, seconds / 3600 % 24, seconds / 60 % 60);
    if (seconds % 60 != 0) text += fmt::format(":{:02}", seconds % 60);
    return text;
}

} // namespace toroscope
