#include "core/base/table/number_spelling.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace toroscope {
namespace {

/// The bytes of the thousands separator that starts `text`, or 0.
std::size_t groupSeparatorLength(std::string_view text, DecimalMark mark) {
    constexpr std::array<std::string_view, 6> kNeutral{" ",      "'",      "\u00A0",
                                                       "\u202F", "\u2009", "\u2019"};
    if (text.starts_with(mark == DecimalMark::Point ? ',' : '.')) return 1;
    for (const std::string_view separator : kNeutral)
        if (text.starts_with(separator)) return separator.size();
    return 0;
}

std::size_t leadingDigitCount(std::string_view text) {
    return std::min(text.find_first_not_of("0123456789"), text.size());
}

} // namespace

std::optional<std::string> respelledNumber(std::string_view text, DecimalMark mark) {
    std::string plain;
    const auto take = [&](std::size_t bytes) {
        plain += text.substr(0, bytes);
        text.remove_prefix(bytes);
    };
    if (constexpr std::string_view kMinus = "\u2212"; text.starts_with(kMinus)) {
        plain = "-";
        text.remove_prefix(kMinus.size());
    }
    if (text.starts_with('-') || text.starts_with('+')) take(1);
    const std::size_t lead = leadingDigitCount(text);
    const bool mayBeGrouped = lead >= 1 && lead <= 3 && !text.starts_with('0');
    take(lead);
    while (const std::size_t gap = groupSeparatorLength(text, mark)) {
        text.remove_prefix(gap);
        if (!mayBeGrouped || leadingDigitCount(text) != 3) return std::nullopt;
        take(3);
    }
    if (text.starts_with(mark == DecimalMark::Point ? '.' : ',')) {
        plain += '.';
        text.remove_prefix(1);
    }
    take(text.size());
    if (!parseNumber(plain)) return std::nullopt;
    return plain;
}

std::optional<DecimalMark> evidentMark(std::string_view text) {
    if (text.find_first_of(".,") == std::string_view::npos) return std::nullopt;
    const bool point = respelledNumber(text, DecimalMark::Point).has_value();
    const bool comma = respelledNumber(text, DecimalMark::Comma).has_value();
    if (point == comma) return std::nullopt;
    return point ? DecimalMark::Point : DecimalMark::Comma;
}

std::optional<double> typedNumber(std::string_view text) {
    for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma})
        if (const auto plain = respelledNumber(trimmed(text), mark)) return parseNumber(*plain);
    return std::nullopt;
}

} // namespace toroscope
