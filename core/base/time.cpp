#include "core/base/time.h"

#include <fmt/core.h>

namespace toroscope {

std::string exactSeconds(Time time) {
    if (time < Time::zero()) return "-" + exactSeconds(-time);
    constexpr std::int64_t kPerSecond = 1'000'000;
    auto text = fmt::format("{}.{:06}", time.count() / kPerSecond, time.count() % kPerSecond);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text;
}

std::string spanText(Time span) {
    if (span < Time::zero()) return "-" + spanText(-span);
    const auto seconds = std::chrono::round<std::chrono::seconds>(span).count();
    const auto twoParts = [](auto large, const char* largeUnit, auto small, const char* smallUnit) {
        return small == 0 ? fmt::format("{} {}", large, largeUnit)
                          : fmt::format("{} {} {} {}", large, largeUnit, small, smallUnit);
    };
    if (seconds < 60) return fmt::format("{} s", seconds);
    if (seconds < 3600) return twoParts(seconds / 60, "min", seconds % 60, "s");
    if (seconds < 86400) return twoParts(seconds / 3600, "h", seconds / 60 % 60, "min");
    return twoParts(seconds / 86400, "d", seconds / 3600 % 24, "h");
}

} // namespace toroscope
