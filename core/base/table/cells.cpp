#include "core/base/table/cells.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace toroscope {
namespace {

constexpr std::string_view kCellSeparators = "\t|;,";

/// The quote that closes the one at `opening`.
std::size_t closingQuote(std::string_view row, std::size_t opening) {
    std::size_t at = row.find('"', opening + 1);
    while (at != std::string_view::npos && row.substr(at + 1).starts_with('"'))
        at = row.find('"', at + 2);
    return at;
}

std::string_view unquotedInto(std::string& storage, std::string_view inside) {
    const std::size_t start = storage.size();
    for (std::size_t at = 0; at < inside.size(); at += inside[at] == '"' ? 2 : 1)
        storage += inside[at];
    return std::string_view(storage).substr(start);
}

/// As in "1,5;2,5".
bool hasOnlyDecimalCommas(std::string_view line) {
    if (line.find_first_of("\t|;") == std::string_view::npos) return false;
    const auto isDigit = [&](std::size_t at) {
        return at < line.size() && line[at] >= '0' && line[at] <= '9';
    };
    for (auto at = line.find(','); at != std::string_view::npos; at = line.find(',', at + 1))
        if (!isDigit(at - 1) || !isDigit(at + 1)) return false;
    return true;
}

/// A point for each line that is cut at all, and one more for each that has the usual width.
int separatorScore(const std::vector<std::string_view>& lines, char separator) {
    std::map<std::size_t, int> linesByWidth;
    std::vector<std::string_view> cells;
    std::string storage;
    for (const std::string_view line : lines) {
        if (separator == ',' && hasOnlyDecimalCommas(line)) continue;
        splitCells(line, separator, cells, storage);
        if (cells.size() > 1) ++linesByWidth[cells.size()];
    }
    int cut = 0;
    int usual = 0;
    for (const auto& [width, count] : linesByWidth) {
        cut += count;
        usual = std::max(usual, count);
    }
    // sacct leaves the bars in a job's name unquoted, so its widths vary.
    return cut + (separator == '|' ? cut : usual);
}

} // namespace

void splitUnquoted(std::string_view row, char separator, std::vector<std::string_view>& cells) {
    cells.clear();
    std::size_t start = 0;
    for (std::size_t at = 0; at < row.size() && cells.size() < kMostColumns; ++at) {
        if (row[at] != separator) continue;
        cells.push_back(row.substr(start, at - start));
        start = at + 1;
    }
    cells.push_back(row.substr(start));
}

bool splitCells(std::string_view row, char separator, std::vector<std::string_view>& cells,
                std::string& storage) {
    constexpr auto kNone = std::string_view::npos;
    if (separator != ' ' && row.find('"') == kNone) {
        splitUnquoted(row, separator, cells);
        return true;
    }
    cells.clear();
    storage.clear();
    storage.reserve(row.size()); // so that it never moves under the cells
    const std::string_view ends = separator == ' ' ? " \t" : std::string_view(&separator, 1);
    for (std::size_t start = 0; start <= row.size() && cells.size() <= kMostColumns;) {
        if (separator == ' ') start = row.find_first_not_of(ends, start);
        if (start == kNone) break;
        std::size_t end = std::min(row.find_first_of(ends, start), row.size());
        std::string_view cell = row.substr(start, end - start);
        if (trimmed(cell).starts_with('"')) {
            const std::size_t opening = row.find('"', start);
            const std::size_t closing = closingQuote(row, opening);
            if (closing == kNone) return false;
            const std::size_t after = std::min(row.find_first_of(ends, closing), row.size());
            // Text after the closing quote shows that the quotes are part of the cell.
            if (trimmed(row.substr(closing + 1, after - closing - 1)).empty()) {
                cell = unquotedInto(storage, row.substr(opening + 1, closing - opening - 1));
                end = after;
            }
        }
        cells.push_back(cell);
        start = end + 1;
    }
    return true;
}

std::optional<char> statedSeparator(std::string_view line) {
    if (line.size() != 5 || lowerCase(line.substr(0, 4)) != "sep=") return std::nullopt;
    return line[4];
}

char guessSeparator(std::string_view sample) {
    constexpr std::size_t kLinesToWeigh = 200;
    std::vector<std::string_view> lines = splitAtAny(sample, "\r\n");
    if (lines.empty()) return ',';
    if (const auto stated = statedSeparator(lines.front())) return *stated;
    std::erase_if(lines, [](auto line) { return trimmed(line).empty() || line.starts_with('#'); });
    lines.resize(std::min(lines.size(), kLinesToWeigh));
    char best = ',';
    int most = 0;
    for (const char separator : kCellSeparators) {
        const int score = separatorScore(lines, separator);
        if (score <= most) continue;
        most = score;
        best = separator;
    }
    // A comma in a title does not make a table of what is aligned with spaces.
    return most * 4 > std::ssize(lines) ? best : ' ';
}

} // namespace toroscope
