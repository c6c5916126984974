#include "core/workload/node_list.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace toroscope {
namespace {

constexpr std::size_t kLongestHostName = 255;

struct ListedRange {
    int first = 0;
    int last = 0;
    std::size_t digits = 0;

    std::size_t size() const { return static_cast<std::size_t>(last) - first + 1; }
};

std::optional<ListedRange> listedRange(std::string_view text) {
    const auto numberOf = [](std::string_view digits) -> std::optional<std::int64_t> {
        if (digits.size() > 9 || digits.find_first_not_of("0123456789") != std::string_view::npos)
            return std::nullopt;
        return parseInteger(digits);
    };
    const std::size_t dash = text.find('-');
    const auto first = numberOf(text.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : numberOf(text.substr(dash + 1));
    if (!first || !last || *last < *first) return std::nullopt;
    return ListedRange{static_cast<int>(*first), static_cast<int>(*last),
                       std::min(dash, text.size())};
}

[[noreturn]] void refuseNodeList(std::string_view text, std::string_view cause) {
    throw InputError(fmt::format("the node list {} {}", inQuotes(text), cause));
}

void checkListedCount(std::string_view text, std::size_t count) {
    if (count > kMostListedNodes)
        refuseNodeList(text, fmt::format("has more than {} nodes", withCommas(kMostListedNodes)));
}

/// Each of `stems` with each number in "001-004,009".
std::vector<std::string> numberedStems(const std::vector<std::string>& stems,
                                       std::string_view numbers, std::string_view whole,
                                       std::size_t namesSoFar) {
    std::vector<ListedRange> ranges;
    std::size_t count = 0;
    for (const std::string_view piece : splitAtAny(numbers, ", ")) {
        const auto range = listedRange(piece);
        if (!range)
            refuseNodeList(whole, fmt::format("has {}, which is not a range such as 001-004",
                                              inQuotes(piece)));
        ranges.push_back(*range);
        count += range->size() * stems.size();
        checkListedCount(whole, namesSoFar + count);
    }
    if (ranges.empty()) refuseNodeList(whole, "has empty brackets");
    std::vector<std::string> names;
    names.reserve(count);
    for (const std::string& stem : stems)
        for (const ListedRange& range : ranges)
            for (int number = range.first; number <= range.last; ++number)
                names.push_back(fmt::format("{}{:0{}}", stem, number, range.digits));
    return names;
}

} // namespace

std::optional<std::vector<int>> resourceNumbers(std::string_view text) {
    std::vector<int> numbers;
    for (const std::string_view piece : splitAtAny(text, " ,")) {
        const auto range = listedRange(piece);
        if (!range) return std::nullopt;
        checkListedCount(text, numbers.size() + range->size());
        for (int number = range->first; number <= range->last; ++number)
            numbers.push_back(number);
    }
    return numbers;
}

std::string plainNodeList(std::string text) {
    if (!(text.starts_with('[') && text.ends_with(']')) &&
        !(text.starts_with('{') && text.ends_with('}')))
        return text;
    return fmt::to_string(
        fmt::join(splitAtAny(std::string_view(text).substr(1, text.size() - 2), "'\", "), ","));
}

std::size_t listedNodeCount(std::string_view text) {
    const auto numbers = resourceNumbers(text);
    return numbers ? numbers->size() : hostNames(text).size();
}

std::vector<std::string> hostNames(std::string_view text) {
    std::vector<std::string> hosts;
    std::vector<std::string> stems{""};
    for (std::size_t at = 0; at <= text.size();) {
        const std::size_t stop = std::min(text.find_first_of("[], ", at), text.size());
        if (stems.back().size() + (stop - at) > kLongestHostName)
            refuseNodeList(text, fmt::format("has a name of over {} characters", kLongestHostName));
        for (std::string& stem : stems)
            stem += text.substr(at, stop - at);
        const char sign = stop < text.size() ? text[stop] : ',';
        at = stop + 1;
        if (sign == ',' || sign == ' ') {
            if (!stems.front().empty()) std::ranges::move(stems, std::back_inserter(hosts));
            checkListedCount(text, hosts.size());
            stems.assign(1, "");
            continue;
        }
        const std::size_t closing = text.find(']', at);
        if (sign == ']' || closing == std::string_view::npos)
            refuseNodeList(text, "has brackets that do not match");
        stems = numberedStems(stems, text.substr(at, closing - at), text, hosts.size());
        at = closing + 1;
    }
    return hosts;
}

} // namespace toroscope
