#include "core/base/node_list.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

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

/// Some text, and the numbers in the brackets after it, if there are any.
struct HostNamePart {
    std::string_view text;
    std::vector<ListedRange> ranges;
};

/// A list of hosts, checked and counted before any name is spelt out.
struct HostPatterns {
    std::vector<std::vector<HostNamePart>> patterns;
    std::size_t count = 0;
};

/// "001-004,009"
std::vector<ListedRange> bracketedRanges(std::string_view numbers, std::string_view whole) {
    std::vector<ListedRange> ranges;
    for (const std::string_view piece : splitAtAny(numbers, ", ")) {
        const auto range = listedRange(piece);
        if (!range)
            refuseNodeList(whole, fmt::format("has {}, which is not a range such as 001-004",
                                              inQuotes(piece)));
        ranges.push_back(*range);
    }
    if (ranges.empty()) refuseNodeList(whole, "has empty brackets");
    return ranges;
}

void addHostPattern(HostPatterns& list, std::vector<HostNamePart> parts, std::string_view whole) {
    std::size_t names = 1;
    std::size_t length = 0;
    for (const HostNamePart& part : parts) {
        std::size_t numbers = part.ranges.empty() ? 1 : 0;
        std::size_t digits = 0;
        for (const ListedRange& range : part.ranges) {
            numbers += range.size();
            digits = std::max({digits, range.digits, fmt::formatted_size("{}", range.last)});
        }
        checkListedCount(whole, numbers);
        checkListedCount(whole, names *= numbers);
        length += part.text.size() + digits;
    }
    if (length > kLongestHostName)
        refuseNodeList(whole, fmt::format("has a name of over {} characters", kLongestHostName));
    if (length == 0) return;
    checkListedCount(whole, list.count += names);
    list.patterns.push_back(std::move(parts));
}

HostPatterns hostPatterns(std::string_view text) {
    HostPatterns list;
    std::vector<HostNamePart> parts;
    for (std::size_t at = 0; at <= text.size();) {
        const std::size_t stop = std::min(text.find_first_of("[], ", at), text.size());
        parts.push_back({text.substr(at, stop - at)});
        const char sign = stop < text.size() ? text[stop] : ',';
        at = stop + 1;
        if (sign == ',' || sign == ' ') {
            addHostPattern(list, std::exchange(parts, {}), text);
            continue;
        }
        const std::size_t closing = text.find(']', at);
        if (sign == ']' || closing == std::string_view::npos)
            refuseNodeList(text, "has brackets that do not match");
        parts.back().ranges = bracketedRanges(text.substr(at, closing - at), text);
        at = closing + 1;
    }
    return list;
}

/// Adds every name that begins with `stem` and goes on as `parts` say.
void spellOut(std::span<const HostNamePart> parts, std::string& stem,
              std::vector<std::string>& names) {
    stem += parts.front().text;
    if (parts.size() == 1) names.push_back(stem);
    const std::size_t length = stem.size();
    for (const ListedRange& range : parts.front().ranges) {
        for (int number = range.first; number <= range.last; ++number) {
            const fmt::format_int digits(number);
            stem.resize(length);
            stem.append(range.digits - std::min(range.digits, digits.size()), '0');
            stem.append(digits.data(), digits.size());
            spellOut(parts.subspan(1), stem, names);
        }
    }
}

/// `numbers` go by width and then by value. A range pads its numbers to the width of its first.
std::string numberRanges(const std::vector<std::string_view>& numbers) {
    std::vector<std::string> ranges;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() &&
               numbers[last + 1] == fmt::format("{:0{}}", parseInteger(numbers[last]).value() + 1,
                                                numbers[first].size()))
            ++last;
        ranges.push_back(first == last ? std::string(numbers[first])
                                       : fmt::format("{}-{}", numbers[first], numbers[last]));
    }
    return fmt::format("{}", fmt::join(ranges, ","));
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
    return numbers ? numbers->size() : hostNameCount(text);
}

std::size_t hostNameCount(std::string_view text) {
    return hostPatterns(text).count;
}

std::vector<std::string> hostNames(std::string_view text) {
    const HostPatterns list = hostPatterns(text);
    std::vector<std::string> names;
    names.reserve(list.count);
    for (const auto& parts : list.patterns) {
        std::string stem;
        spellOut(parts, stem, names);
    }
    return names;
}

std::string hostListText(std::span<const std::string_view> hosts) {
    constexpr std::size_t kMostDigits = 9;
    std::map<std::pair<std::string_view, bool>, std::vector<std::string_view>> families;
    for (const std::string_view host : hosts) {
        const std::size_t digits =
            std::min(host.size() - (host.find_last_not_of("0123456789") + 1), kMostDigits);
        families[{host.substr(0, host.size() - digits), digits > 0}].push_back(
            host.substr(host.size() - digits));
    }
    std::vector<std::string> lists;
    for (auto& [family, numbers] : families) {
        std::ranges::sort(numbers, {},
                          [](std::string_view digits) { return std::pair(digits.size(), digits); });
        lists.push_back(numbers.size() == 1
                            ? fmt::format("{}{}", family.first, numbers.front())
                            : fmt::format("{}[{}]", family.first, numberRanges(numbers)));
    }
    return fmt::format("{}", fmt::join(lists, ","));
}

} // namespace toroscope
