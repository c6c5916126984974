#pragma once

#include <string>
#include <string_view>

namespace toroscope {

/// "1 link", "3 links"
inline std::string counted(long long count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

/// "a", "a and b", "a, b and c", or "a, b, c and 7 more".
template <typename Items, typename Name>
std::string firstFew(const Items& items, const Name& nameOf, std::size_t shown = 3) {
    std::string text;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const bool last = index + 1 == items.size();
        if (index == shown && !last)
            return text + " and " + std::to_string(items.size() - shown) + " more";
        if (index > 0) text += last ? " and " : ", ";
        text += nameOf(items[index]);
    }
    return text;
}

} // namespace toroscope
