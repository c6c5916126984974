#include "core/base/text.h"

#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <locale>
#include <memory>
#include <numeric>
#include <sstream>
#include <vector>

namespace toroscope {
namespace {

template <typename Number>
std::optional<Number> parseWhole(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
    if (error != std::errc{} || end != last) return std::nullopt;
    return value;
}

#ifdef _LIBCPP_VERSION
// Apple's libc++ has no from_chars for a double.
template <>
std::optional<double> parseWhole<double>(std::string_view text) {
    if (text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !stream.eof()) return std::nullopt;
    return value;
}
#endif

constexpr std::int64_t kNotSmall = std::numeric_limits<std::int64_t>::min();

/// Most of a log is small integers, which are several times quicker to read as such.
std::int64_t parseSmallInteger(std::string_view text) {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    constexpr std::size_t kMostDigits = 10; // as in a Unix time, and within kMaxSeconds
    if (text.empty() || text.size() > kMostDigits) return kNotSmall;
    std::int64_t value = 0;
    for (const char digit : text) {
        if (digit < '0' || digit > '9') return kNotSmall;
        value = value * 10 + (digit - '0');
    }
    return negative ? -value : value;
}

/// How many letters must be added, dropped or replaced to turn one into the other.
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

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const auto first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return lower;
}

std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    auto start = text.find_first_not_of(separators);
    while (start != std::string_view::npos) {
        const auto end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::optional<double> parseNumber(std::string_view text) {
    if (const auto integer = parseSmallInteger(text); integer != kNotSmall)
        return static_cast<double>(integer);
    const auto number = parseWhole<double>(text);
    if (!number || !std::isfinite(*number)) return std::nullopt;
    return *number + 0.0; // turns −0 into 0
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    if (const auto integer = parseWhole<std::int64_t>(text)) return integer;
    const auto number = parseNumber(text);
    if (!number || *number != std::floor(*number) || std::abs(*number) >= 0x1p53)
        return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

std::optional<Time> parseSeconds(std::string_view text) {
    if (const auto whole = parseSmallInteger(text); whole != kNotSmall)
        return std::chrono::seconds{whole};
    const auto seconds = parseNumber(text);
    if (!seconds || std::abs(*seconds) > kMaxSeconds) return std::nullopt;
    // Below this, a double has digits to spare for the microseconds.
    if (*seconds < 1e8) return fromSeconds(*seconds);
    const auto point = text.find('.');
    if (point == std::string_view::npos || text.find_first_of("eE") != std::string_view::npos)
        return fromSeconds(*seconds);
    return fromSeconds(parseNumber(text.substr(0, point)).value_or(0)) +
           fromSeconds(parseNumber(text.substr(point)).value_or(0));
}

std::string printable(std::string_view text) {
    std::string shown;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    for (std::ptrdiff_t end = 0; end < std::ssize(text);) {
        const std::ptrdiff_t start = end;
        UChar32 character = 0;
        U8_NEXT(bytes, end, std::ssize(text), character); // NOLINT(bugprone-*): ICU's macro
        if (character < 0 || u_isISOControl(character)) {
            shown.append(end - start, '?');
        } else {
            shown += text.substr(start, end - start);
        }
    }
    return shown;
}

std::string inQuotes(std::string_view text) {
    std::int32_t kept = 48;
    if (std::ssize(text) <= kept) return fmt::format("\"{}\"", printable(text));
    U8_SET_CP_START(reinterpret_cast<const std::uint8_t*>(text.data()), 0, kept);
    return fmt::format("\"{}...\"", printable(text.substr(0, kept)));
}

std::string withCommas(std::int64_t number) {
    // fmt 9 would take a negative number for a huge one.
    const auto bits = static_cast<std::uint64_t>(number);
    return fmt::format("{}{}", number < 0 ? "-" : "",
                       fmt::group_digits(number < 0 ? 0 - bits : bits));
}

std::optional<std::string_view> nearestName(std::string_view word,
                                            std::span<const std::string_view> names) {
    const std::string lower = lowerCase(word);
    std::optional<std::string_view> nearest;
    std::size_t least = std::min(lower.size(), std::max<std::size_t>(3, lower.size() / 3 + 1));
    for (const std::string_view name : names) {
        const std::size_t distance = editDistance(lower, name);
        if (distance >= least) continue;
        least = distance;
        nearest = name;
    }
    if (nearest || lower.size() < 3) return nearest;
    for (const std::string_view name : names)
        if (name.find(lower) != std::string_view::npos || lower.starts_with(name)) return name;
    return std::nullopt;
}

std::string unknownName(std::string_view what, std::string_view word,
                        std::span<const std::string_view> names) {
    if (const auto nearest = nearestName(word, names))
        return fmt::format(R"(unknown {} {}; did you mean "{}"?)", what, inQuotes(word), *nearest);
    constexpr std::size_t kMostListed = 16;
    if (names.size() > kMostListed)
        return fmt::format("unknown {} {}; {}; for all {}, see --help or the manual", what,
                           inQuotes(word), nearestTwoText(word, names), names.size());
    return fmt::format("unknown {} {}; use one of: {}", what, inQuotes(word),
                       fmt::join(names, ", "));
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
