#include "core/base/table/table_reader.h"

#include "core/base/table/cells.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace toroscope {
namespace {

constexpr std::size_t kHeadRows = 1000;
constexpr std::size_t kHeadCells = 200'000;
constexpr std::size_t kHeadBytes = 4U << 20;
constexpr std::size_t kLongestRowBytes = 1U << 20;
constexpr int kMostLinesInRow = 200;

std::size_t commonestWidth(const std::vector<TableRow>& rows) {
    std::map<std::size_t, int> counts;
    std::size_t commonest = 0;
    for (const TableRow& row : rows) {
        const int count = ++counts[row.cells.size()];
        if (count >= counts[commonest]) commonest = row.cells.size();
    }
    return commonest;
}

} // namespace

std::string titleKey(std::string_view title) {
    std::string key = lowerCase(title);
    std::erase_if(key, [](char letter) {
        const bool isAscii = (letter & 0x80) == 0;
        return isAscii && (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9');
    });
    return key;
}

std::optional<std::size_t> findColumn(std::span<const std::string> titles,
                                      std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
        if (const auto title = std::ranges::find(titles, titleKey(name), titleKey);
            title != titles.end())
            return title - titles.begin();
    return std::nullopt;
}

TableReader::TableReader(const std::filesystem::path& path, std::stop_token stop)
    : TableReader(LineReader(path, std::move(stop))) {}

TableReader::TableReader(LineReader lines)
    : m_lines(std::move(lines)), m_separator(guessSeparator(m_lines.ahead())) {
    std::size_t cells = 0;
    std::size_t bytes = 0;
    while (m_head.size() < kHeadRows && cells < kHeadCells && bytes < kHeadBytes && readRow()) {
        m_head.push_back({m_line, {m_cells.begin(), m_cells.end()}});
        cells += m_cells.size();
        for (const std::string_view text : m_cells)
            bytes += text.size();
    }
    m_cells.clear();
    m_line = 0;
    if (m_head.empty()) refuse("the file is empty");
    m_usualWidth = commonestWidth(m_head);
}

bool TableReader::readTitles(const TitleTest& areTitles) {
    for (std::size_t index = 0; index < m_head.size(); ++index) {
        std::vector<std::string> titles;
        titles.reserve(m_head[index].cells.size());
        for (const std::string& title : m_head[index].cells)
            titles.emplace_back(trimmed(title));
        if (!areTitles(titles)) continue;
        m_titles = std::move(titles);
        m_usualWidth = m_titles.size();
        m_line = m_titleLine = m_head[index].line;
        m_nextInHead = index + 1;
        return true;
    }
    return false;
}

std::size_t TableReader::requireColumn(std::initializer_list<std::string_view> names) const {
    if (const auto column = findColumn(m_titles, names)) return *column;
    throw InputError({origin().source, m_titleLine},
                     fmt::format(R"(no column is titled "{}")", fmt::join(names, R"(" or ")")));
}

bool TableReader::next() {
    do {
        if (!advance()) return false;
        // A full row that starts with # is data, such as the job "#1".
    } while (cell(0).starts_with('#') && (m_cells.size() != m_usualWidth || m_separator == ' '));
    if (m_titles.empty() || m_allowsSurplus) return true;
    for (std::size_t column = m_titles.size(); column < m_cells.size(); ++column)
        if (!cell(column).empty())
            refuse(fmt::format("the row has {} cells, but there are {} titles; a cell that holds "
                               "\"{}\" needs quotes round it",
                               m_cells.size(), m_titles.size(), m_separator));
    return true;
}

void TableReader::joinCells(std::size_t column, std::size_t extra) {
    const auto first = m_cells.begin() + column;
    m_joined.push_back(std::make_unique<std::string>(
        fmt::to_string(fmt::join(first, first + extra + 1, std::string_view(&m_separator, 1)))));
    *first = *m_joined.back();
    m_cells.erase(first + 1, first + extra + 1);
}

void TableReader::replaceRow(const TableRow& row) {
    m_line = row.line;
    m_cells.clear();
    for (const std::string& text : row.cells)
        m_cells.emplace_back(*m_joined.emplace_back(std::make_unique<std::string>(text)));
}

std::string_view TableReader::cell(std::size_t column) const {
    return column < m_cells.size() ? trimmed(m_cells[column]) : std::string_view();
}

void TableReader::refuse(std::string cause) const {
    throw InputError(origin(), std::move(cause));
}

bool TableReader::advance() {
    m_joined.clear();
    if (m_nextInHead == m_head.size()) return readRow();
    const TableRow& row = m_head[m_nextInHead++];
    m_line = row.line;
    m_cells.assign(row.cells.begin(), row.cells.end());
    return true;
}

bool TableReader::readRow() {
    while (auto line = m_lines.next()) {
        m_line = m_lines.lineNumber();
        // Where files were joined end to end, this invisible character starts a row.
        constexpr std::string_view kZeroWidthSpace = "\uFEFF";
        if (line->starts_with(kZeroWidthSpace)) line->remove_prefix(kZeroWidthSpace.size());
        if (line->starts_with("```") || (m_line == 1 && statedSeparator(*line))) continue;
        const bool closed = splitCells(*line, m_separator, m_cells, m_unquoted);
        if (m_separator == '|') {
            // sacct quotes nothing, so a quote there may be just a character.
            const std::size_t width = m_head.empty() ? 0 : m_head.front().cells.size();
            if (!closed || m_cells.size() < width) splitUnquoted(*line, '|', m_cells);
        } else if (!closed) {
            readQuotedLines(*line);
        }
        if (m_cells.size() > kMostColumns)
            refuse(fmt::format("the row has more than {} cells", withCommas(kMostColumns)));
        if (std::ranges::any_of(m_cells, [](auto text) { return !trimmed(text).empty(); }))
            return true;
    }
    m_cells.clear();
    return false;
}

void TableReader::readQuotedLines(std::string_view first) {
    m_longRow = first;
    for (int lines = 1; lines < kMostLinesInRow && m_longRow.size() < kLongestRowBytes; ++lines) {
        const auto line = m_lines.next();
        if (!line) break;
        m_longRow.append("\n").append(*line);
        if (line->find('"') == std::string_view::npos ||
            !splitCells(m_longRow, m_separator, m_cells, m_unquoted))
            continue;
        // A line break outside the quotes means that they never were a pair.
        if (std::ranges::count(m_unquoted, '\n') == lines) return;
        break;
    }
    refuse("a quote opens a cell here and is never closed");
}

} // namespace toroscope
