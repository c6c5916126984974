#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Cutting delimited text into cells. libcsv and Boost.Tokenizer take five times as long or more,
// and misread a cell such as `"big" run`, which sacct leaves unquoted.

namespace toroscope {

inline constexpr std::size_t kMostColumns = 16'384;

/// Splits a row, and undoes its quoting in `storage`, into which the cells may then point. Returns
/// false if a quoted cell is still open at the end. A space as `separator` means any run of blanks.
/// Stops one cell after kMostColumns.
bool splitCells(std::string_view row, char separator, std::vector<std::string_view>& cells,
                std::string& storage);
/// Takes quotes as ordinary characters.
void splitUnquoted(std::string_view row, char separator, std::vector<std::string_view>& cells);

/// The separator that a first line such as "sep=;" gives to Excel.
std::optional<char> statedSeparator(std::string_view line);
/// Tab, '|', ';' or ',', whichever cuts the lines of `sample` most evenly; a space if none does.
char guessSeparator(std::string_view sample);

} // namespace toroscope
