#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace toroscope {

/// "0-3 8 10-11", in the nodes' own order.
std::string nodeRanges(const std::vector<int>& nodes);
/// "pages 0-3 8 and 12 more", for a `noun` of "page".
std::string someRanges(std::string_view noun, std::vector<int> numbers);

} // namespace toroscope
