#pragma once

#include <span>
#include <string>
#include <string_view>

namespace toroscope {

/// A CSV cell that a spreadsheet shows as text and never evaluates. A number stays a number.
std::string csvText(std::string_view text);
/// Each cell through csvText, with commas between and a line ending after.
std::string csvRow(std::span<const std::string> cells);
/// The text of a cell that has been read back, without the apostrophe that csvText may have added.
std::string_view withoutFormulaGuard(std::string_view cell);

} // namespace toroscope
