#include "core/report/text_page.h"

#include "core/base/text.h"
#include "core/engine/clock_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

std::size_t letterCount(std::string_view utf8) {
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

} // namespace

void TextPage::heading(std::string_view text) {
    if (!m_text.empty()) m_text += '\n';
    m_text += printable(text) + '\n';
}

void TextPage::paragraph(std::string_view text) {
    constexpr std::size_t kPageWidth = 80;
    std::string line = " ";
    for (const std::string_view word : splitAtAny(text, " ")) {
        if (line.size() > 1 && letterCount(line) + 1 + letterCount(word) > kPageWidth)
            m_text += std::exchange(line, " ") + '\n';
        line += ' ' + printable(word);
    }
    m_text += line + '\n';
}

void TextPage::table(const std::vector<Row>& rows, std::string_view alignment) {
    std::vector<std::size_t> widths(alignment.size());
    for (const Row& row : rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], letterCount(printable(row[column])));
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            const std::string padding(widths[column] - letterCount(cell), ' ');
            line += "  " + (alignment[column] == '>' ? padding + cell : cell + padding);
        }
        line.erase(line.find_last_not_of(' ') + 1);
        m_text += line + '\n';
    }
}

std::string momentText(const RunSetup& setup, Time time) {
    return fmt::format("{} ({} s)", clockText(setup, time), exactSeconds(time));
}

} // namespace toroscope
