#include "core/machine/grid/clock_limit.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

Time timeWithinClock(Time from, double microseconds) {
    if (microseconds >= static_cast<double>((kClockLimit - from).count())) return kClockLimit;
    return from + Time{std::llround(std::max(0.0, microseconds))};
}

std::string clockLimitText() {
    return fmt::format("communication would make the run last over {:g} s, which is all that the "
                       "clock can count; lower hop-delay, flit-time, messages, flits or "
                       "comm-fraction, or run fewer jobs",
                       kClockLimitSeconds);
}

} // namespace toroscope
