#include "core/base/nearest_names.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace toroscope {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string nearestTwoText(std::string_view word, std::span<const std::string_view> names) {
    const std::string lower = lowerCase(word);
    std::vector<std::pair<double, std::string_view>> ranked;
    ranked.reserve(names.size());
    // As a share of the letters, or the shortest names would always win.
    for (const std::string_view name : names) {
        const std::size_t letters = std::max({lower.size(), name.size(), std::size_t{1}});
        ranked.emplace_back(1.0 * editDistance(lower, name) / letters, name);
    }
    std::ranges::sort(ranked);
    return fmt::format("the nearest are {} and {}", inQuotes(ranked.at(0).second),
                       inQuotes(ranked.at(1).second));
}

} // namespace toroscope
