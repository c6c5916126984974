#pragma once

#include "core/base/time.h"

#include <optional>
#include <vector>

namespace toroscope::series {

struct TimeTick {
    Time time{};
    std::string label;
    bool operator==(const TimeTick&) const = default;
};

/// Round times from `from` to `to`, at most `gaps` intervals' worth, counted from `origin`. They
/// read "30 min" or "6 h" early in a run, and "day 12" or "18:00" later. If the origin is the
/// midnight `calendar`, they read "5 Mar" or "18:00".
std::vector<TimeTick> timeTicks(Time origin, Time from, Time to, int gaps,
                                std::optional<std::chrono::sys_days> calendar = {});

/// A round, even number of at least `value`, for the top of an axis that counts things.
double roundTop(double value);

/// At least `span`, and the same while that grows by up to a quarter, so that an axis rests.
Time roomFor(Time span);

} // namespace toroscope::series
