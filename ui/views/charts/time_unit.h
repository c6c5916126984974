#pragma once

#include <array>
#include <string_view>

namespace toroscope {

/// What a chart's axis counts time in.
struct TimeUnit {
    std::string_view symbol;
    std::string_view name;
    double seconds;

    bool operator==(const TimeUnit&) const = default;
};

inline constexpr TimeUnit kInSeconds{"s", "seconds", 1};
inline constexpr std::array<TimeUnit, 4> kTimeUnits{
    {kInSeconds, {"min", "minutes", 60}, {"h", "hours", 3600}, {"d", "days", 86400}}};

/// The largest unit of which the span holds a few.
constexpr TimeUnit timeUnitFor(double seconds) {
    TimeUnit best = kInSeconds;
    for (const TimeUnit& unit : kTimeUnits)
        if (seconds >= 3 * unit.seconds) best = unit;
    return best;
}

} // namespace toroscope
