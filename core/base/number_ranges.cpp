#include "core/base/number_ranges.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

std::string nodeRanges(const std::vector<int>& nodes) {
    std::string text;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const int first = nodes[index];
        while (index + 1 < nodes.size() && nodes[index + 1] == nodes[index] + 1)
            ++index;
        if (!text.empty()) text += ' ';
        text += std::to_string(first);
        if (nodes[index] != first) text += '-' + std::to_string(nodes[index]);
    }
    return text;
}

std::string someRanges(std::string_view noun, std::vector<int> numbers) {
    constexpr int kMostRanges = 6;
    if (numbers.empty()) return fmt::format("no {}s", noun);
    if (!std::ranges::is_sorted(numbers)) std::ranges::sort(numbers);
    std::size_t next = 0;
    for (int ranges = 0; ranges < kMostRanges && next < numbers.size(); ++ranges)
        for (++next; next < numbers.size() && numbers[next] == numbers[next - 1] + 1;)
            ++next;
    std::string text = fmt::format("{}{} {}", noun, numbers.size() == 1 ? "" : "s",
                                   nodeRanges({numbers.data(), numbers.data() + next}));
    if (next == numbers.size()) return text;
    return fmt::format("{} and {} more", text,
                       withCommas(std::ssize(numbers) - static_cast<std::int64_t>(next)));
}

} // namespace toroscope
