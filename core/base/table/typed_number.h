#pragma once

#include <optional>
#include <string_view>

namespace toroscope {

/// A number as someone of any country might type it. A comma is the decimal mark, as in "0,125"
/// and "2,5", unless it groups thousands as our own figures do: "1,250".
std::optional<double> typedNumber(std::string_view text);

} // namespace toroscope
