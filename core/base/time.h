#pragma once

#include <chrono>
#include <cmath>
#include <string>

namespace toroscope {

/// Moments and spans of simulated time. Whole microseconds keep the order of events exact.
using Time = std::chrono::microseconds;

inline constexpr Time kTick{1};
inline constexpr Time kNever = Time::max();
/// The largest time that input may state (about 3,000 years), so that sums of a few cannot
/// overflow.
inline constexpr double kMaxSeconds = 1e11;

inline Time fromSeconds(double seconds) {
    return Time{std::llround(seconds * 1e6)};
}

inline double toSeconds(Time time) {
    return static_cast<double>(time.count()) / 1e6;
}

/// Seconds with every digit and no trailing zeros: "3600", "0.000001".
std::string exactSeconds(Time time);

/// A span for people: "45 s", "3 h 20 min", "12 d 4 h".
std::string spanText(Time span);

} // namespace toroscope
