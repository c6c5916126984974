#include "core/base/span_unit.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace toroscope {

SpanUnit::SpanUnit(std::span<const Time> spans) {
    double longest = 0;
    double shortest = INFINITY;
    for (const Time span : spans) {
        const double seconds = std::abs(toSeconds(span));
        longest = std::max(longest, seconds);
        if (seconds > 0) shortest = std::min(shortest, seconds);
    }
    for (const auto& [seconds, name] : {std::pair(60.0, "min"), {3600.0, "h"}, {86400.0, "d"}}) {
        // Where the spans are far apart, a tiny fraction is better than five digits.
        const bool suits = longest >= 2 * seconds && shortest >= seconds / 2;
        if (!suits && longest < 10'000 * m_seconds) break;
        m_seconds = seconds;
        m_name = name;
    }
}

std::string SpanUnit::number(Time span) const {
    const double value = toSeconds(span) / m_seconds;
    if (std::abs(value) >= 100 || value == 0) return withCommas(std::llround(value));
    const int power = static_cast<int>(std::floor(std::log10(std::abs(value))));
    std::string digits = fmt::format("{:.{}f}", value, (power < 0 ? 1 : 2) - power);
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    return digits;
}

} // namespace toroscope
