#pragma once

#include <optional>
#include <span>
#include <string_view>

// What the title of a column of measurements says. Whatever is in doubt is left unsaid.

namespace toroscope::latency {

struct Unit {
    std::string_view name;
    double factor = 1;          ///< to bytes, or to µs
    std::string_view spellings; ///< in lower case, with spaces between
};

std::span<const Unit> sizeUnits();
std::span<const Unit> timeUnits();

enum class Trip { OneWay, RoundTrip };

struct ColumnTitle {
    bool isSize = false;
    bool isTime = false;
    bool isTypical = false; ///< a mean or a median, where a file also has extremes
    const Unit* sizeUnit = nullptr;
    const Unit* timeUnit = nullptr;
    std::optional<Trip> trip;
};

ColumnTitle understandTitle(std::string_view title);

} // namespace toroscope::latency
