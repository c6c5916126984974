#include "core/base/table/table_reader.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <array>

namespace toroscope {

double TableReader::number(std::size_t column, std::string_view meaning) {
    if (const auto plain = plainNumber(column, meaning)) return *parseNumber(*plain);
    if (cell(column).empty()) refuse(fmt::format("{} is missing", meaning));
    refuse(fmt::format("{} {} is not a number", meaning, inQuotes(cell(column))));
}

std::int64_t TableReader::integer(std::size_t column, std::string_view meaning) {
    number(column, meaning);
    if (const auto whole = parseInteger(*plainNumber(column, meaning))) return *whole;
    refuse(fmt::format("{} {} is not a whole number", meaning, inQuotes(cell(column))));
}

std::optional<std::string_view> TableReader::plainNumber(std::size_t column,
                                                         std::string_view meaning) {
    const std::string_view text = cell(column);
    const bool hasMark = text.find_first_of(".,") != std::string_view::npos;
    if (!hasMark && parseNumber(text)) return text;
    if (m_marks.size() <= column) m_marks.resize(column + 1);
    std::optional<DecimalMark>& mark = m_marks[column];
    if (m_statedMark) mark = m_statedMark;
    if (auto plain = respelledNumber(text, mark.value_or(DecimalMark::Point));
        plain && (mark || !hasMark))
        return m_number = std::move(*plain);

    const auto withPoint = respelledNumber(text, DecimalMark::Point);
    const auto withComma = respelledNumber(text, DecimalMark::Comma);
    if (!withPoint && !withComma) return std::nullopt;
    if (mark)
        refuse(fmt::format("{} {} does not fit this column, whose numbers have a decimal {}{}",
                           meaning, inQuotes(text), mark == DecimalMark::Point ? "point" : "comma",
                           m_decimalAdvice));
    mark = withPoint && withComma ? markShownBy(column) : evidentMark(text);
    // A lone point may group thousands in what a spreadsheet saves with semicolons, or less often
    // with tabs. The latter is asked about only where the user has a way to answer.
    const bool mayGroup = m_separator == ';' || (m_separator == '\t' && !m_decimalAdvice.empty());
    if (!mark && !mayGroup && parseNumber(text)) mark = DecimalMark::Point;
    if (!mark)
        refuse(fmt::format("{} {} could be {} or {}{}", meaning, inQuotes(text), *withPoint,
                           *withComma,
                           m_decimalAdvice.empty()
                               ? "; write it with no thousands separator, or with a fourth decimal"
                               : m_decimalAdvice));
    return m_number = mark == DecimalMark::Point ? *withPoint : *withComma;
}

/// What the head of the column shows, or else the head of the whole table, if it is of one mind.
std::optional<DecimalMark> TableReader::markShownBy(std::size_t column) const {
    std::array<bool, 2> elsewhere{};
    for (const TableRow& row : m_head) {
        if (row.line <= m_titleLine) continue;
        for (std::size_t index = 0; index < row.cells.size(); ++index) {
            const auto mark = evidentMark(trimmed(row.cells[index]));
            if (mark && index == column) return mark;
            if (mark) elsewhere[static_cast<std::size_t>(*mark)] = true;
        }
    }
    // Between commas, "1,2" in another column is more likely a list.
    if (elsewhere[0] == elsewhere[1] || (elsewhere[1] && m_separator == ',')) return std::nullopt;
    return elsewhere[0] ? DecimalMark::Point : DecimalMark::Comma;
}

} // namespace toroscope
