#pragma once

#include "core/base/time.h"

namespace toroscope {

/// Communication can stretch a run without bound, so a run halts before it gets this far. There
/// is room above it to add any one job's estimate.
inline constexpr double kClockLimitSeconds = 80 * kMaxSeconds;
inline constexpr Time kClockLimit =
    std::chrono::seconds{static_cast<std::int64_t>(kClockLimitSeconds)};

/// `microseconds` after `from`, but no later than kClockLimit: a job may yet speed up or be killed.
Time timeWithinClock(Time from, double microseconds);

/// Why a run halts when its next step would be at kClockLimit.
std::string clockLimitText();

} // namespace toroscope
