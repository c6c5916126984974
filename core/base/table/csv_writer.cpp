#include "core/base/table/csv_writer.h"

#include "core/base/text.h"

#include <iomanip>
#include <sstream>

namespace toroscope {
namespace {

bool looksLikeFormula(std::string_view text) {
    return trimmed(text).find_first_of("=+-@") == 0 && !parseNumber(text);
}

} // namespace

std::string csvText(std::string_view text) {
    std::string cell = printable(text);
    if (looksLikeFormula(cell)) cell.insert(0, "'");
    // Semicolons separate cells in some countries.
    if (cell.find_first_of(",;\"") == std::string::npos) return cell;
    return (std::ostringstream() << std::quoted(cell, '"', '"')).str();
}

std::string csvRow(std::span<const std::string> cells) {
    std::string row;
    for (const std::string& cell : cells)
        row += (&cell == cells.data() ? "" : ",") + csvText(cell);
    return row + '\n';
}

std::string_view withoutFormulaGuard(std::string_view cell) {
    return cell.starts_with('\'') && looksLikeFormula(cell.substr(1)) ? cell.substr(1) : cell;
}

} // namespace toroscope
