#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace toroscope {

enum class DecimalMark : std::uint8_t { Point, Comma };

/// "1234.5" for "1,234.5" with a point or "1.234,5" with a comma; spaces and apostrophes may also
/// group thousands. Empty if `text` is not a number with that mark.
std::optional<std::string> respelledNumber(std::string_view text, DecimalMark mark);

/// The mark that `text` must have, if it is a number with only one of them: "12,5" but not "1,234".
std::optional<DecimalMark> evidentMark(std::string_view text);

/// A number as someone of any country might type it. A comma is the decimal mark, as in "0,125"
/// and "2,5", unless it groups thousands as our own figures do: "1,250".
std::optional<double> typedNumber(std::string_view text);

} // namespace toroscope
