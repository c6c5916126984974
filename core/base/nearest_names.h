#pragma once

#include <span>
#include <string>
#include <string_view>

namespace toroscope {

/// How many letters must be added, dropped or replaced to turn one into the other.
std::size_t editDistance(std::string_view from, std::string_view to);

/// `the nearest are "--load" and "--seed"`, however far they are from `word`. Needs two names.
std::string nearestTwoText(std::string_view word, std::span<const std::string_view> names);

} // namespace toroscope
