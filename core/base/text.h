#pragma once

#include "core/base/input_error.h"
#include "core/base/time.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Reading and showing what users type. Nothing here depends on the locale.

namespace toroscope {

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
/// The non-empty pieces between any of the `separators`.
std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators);

/// A finite number that is the whole of `text`.
std::optional<double> parseNumber(std::string_view text);
/// Also takes a whole number that is written as "100.0" or "1e6".
std::optional<std::int64_t> parseInteger(std::string_view text);
/// Exact to the microsecond, where a double is not. Empty past ±kMaxSeconds.
std::optional<Time> parseSeconds(std::string_view text);

/// With "?" for each control character and each byte that is not UTF-8.
std::string printable(std::string_view text);
/// For a message: printable, cut short if it is long, and in double quotes.
std::string inQuotes(std::string_view text);
/// "54,034"
std::string withCommas(std::int64_t number);

/// The one of `names` that `word` is most likely a slip for, if any is close.
std::optional<std::string_view> nearestName(std::string_view word,
                                            std::span<const std::string_view> names);
/// `unknown key "lod"; did you mean "load"?`, or with all the names when none is close.
std::string unknownName(std::string_view what, std::string_view word,
                        std::span<const std::string_view> names);

/// `the nearest are "--load" and "--seed"`, however far they are from `word`. Needs two names.
std::string nearestTwoText(std::string_view word, std::span<const std::string_view> names);

enum class LetterCase : std::uint8_t { Exact, Any };

/// Which of the `rows` has the name `word`. Throws InputError with the text of unknownName.
template <typename Rows, typename NameOf = std::identity>
std::size_t indexOfName(std::string_view what, std::string_view word, const Rows& rows,
                        NameOf nameOf = {}, LetterCase letters = LetterCase::Exact) {
    const std::string wanted = letters == LetterCase::Any ? lowerCase(word) : std::string(word);
    std::vector<std::string_view> names;
    for (const auto& row : rows)
        if (names.emplace_back(std::invoke(nameOf, row)) == wanted) return names.size() - 1;
    throw InputError(printable(unknownName(what, word, names)));
}

} // namespace toroscope
