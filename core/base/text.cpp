#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <locale>
#include <memory>
#include <numeric>
#include <sstream>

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

/// The bytes in the character that starts `text`; 0 if it is a control character or not UTF-8.
std::size_t printableLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    unsigned code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) return 0;
        code = code << 6 | (next & 0x3FU);
    }
    constexpr std::array kSmallest{0xA0U, 0x800U, 0x10000U};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= kSmallest[length - 2] && code <= 0x10FFFF && !surrogate ? length : 0;
}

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
    // Most of a log is small integers, which are several times quicker to read as such.
    if (const auto integer = parseWhole<int>(text)) return *integer;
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
    while (!text.empty()) {
        const std::size_t length = printableLength(text);
        shown += length > 0 ? text.substr(0, length) : "?";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown;
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t kLongest = 48;
    return fmt::format("\"{}{}\"", printable(text.substr(0, kLongest)),
                       text.size() > kLongest ? "..." : "");
}

std::string withCommas(std::int64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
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
    return fmt::format("unknown {} {}; use one of: {}", what, inQuotes(word),
                       fmt::join(names, ", "));
}

} // namespace toroscope
