#include "core/workload/log_layout.h"

#include "core/base/text.h"
#include "core/workload/column_guess.h"
#include "core/workload/sacct.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {
namespace {

constexpr std::size_t kMostRowsAboveJobs = 100;

bool looksLikeJobRow(const TableRow& row) {
    return std::ranges::count_if(row.cells, [](const std::string& written) {
               const std::string_view cell = trimmed(written);
               return !cell.empty() &&
                      (meansNoValue(cell) || respelledNumber(cell, DecimalMark::Point) ||
                       respelledNumber(cell, DecimalMark::Comma) || parseSpan(cell, 60) ||
                       parseDate(cell, DayOrder::DayFirst) || evidentOrder(cell) ||
                       !shapeInCell(cell).empty());
           }) >= 2;
}

/// The row with most of the titles that we know or that the user names, if one has enough.
std::optional<std::size_t> knownTitleRow(std::span<const TableRow> rows, const ColumnMap& map) {
    std::optional<std::size_t> best;
    int most = 1;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto titles =
            std::vector<SplitTitle>(rows[index].cells.begin(), rows[index].cells.end());
        int known = 0;
        for (const LogFieldEntry& entry : logFields())
            known += !entry.isMinor() && hasTitleFor(entry, titles) ? 1 : 0;
        if (known > 0 && looksLikeJobRow(rows[index]) && known < 3) known = 0;
        for (const auto& [field, name] : map.columns)
            if (!parseNumber(name) && name != ColumnMap::kNoColumn &&
                findColumn(rows[index].cells, {name}))
                known += 2;
        if (known <= most) continue;
        most = known;
        best = index;
    }
    return best;
}

void findTitlesAndFirstJob(TableReader& table, const ColumnMap& map, LogLayout& layout) {
    const auto rows =
        std::span(table.head()).first(std::min(table.head().size(), kMostRowsAboveJobs));
    std::optional<std::size_t> titleRow = knownTitleRow(rows, map);
    if (!titleRow) {
        auto job = std::ranges::find_if(rows, looksLikeJobRow);
        if (job == rows.end()) job = rows.begin();
        layout.firstLine = job->line;
        layout.width = job->cells.size();
        // A bar in a name makes a row of sacct look wider than it is.
        for (auto row = job; row != rows.end() && table.separator() == '|'; ++row)
            if (looksLikeJobRow(*row)) layout.width = std::min(layout.width, row->cells.size());
        if (job != rows.begin() && std::prev(job)->cells.size() >= layout.width)
            titleRow = job - rows.begin() - 1;
    }
    if (!titleRow) return;
    table.readTitles(
        [index = std::size_t{0}, &titleRow](auto) mutable { return index++ == *titleRow; });
    layout.titles = table.titles();
    layout.width = layout.titles.size();
    layout.firstLine = rows[*titleRow].line + 1;
}

const TableRow* firstJobRow(const TableReader& table, const LogLayout& layout) {
    const auto row = std::ranges::lower_bound(table.head(), layout.firstLine, {}, &TableRow::line);
    return row == table.head().end() ? nullptr : &*row;
}

void noteLayoutFault(const TableReader& table, LogLayout& layout, const std::string& cause) {
    const int line = layout.titles.empty() ? layout.firstLine : table.lineNumber();
    if (!layout.fault) layout.fault.emplace(Origin{table.origin().source, line}, cause);
}

std::optional<std::size_t> namedColumn(const LogLayout& layout, std::string_view name) {
    const auto number = parseInteger(trimmed(name));
    const auto column = number ? *number - 1 : findColumn(layout.titles, {name});
    return column && *column < layout.width ? column : std::nullopt;
}

/// Whether the table has what `name` names.
bool takeNamedColumn(LogLayout& layout, LogField field, std::string_view name) {
    if (const auto column = namedColumn(layout, name)) {
        layout.columns[field] = *column;
        return true;
    }
    const auto resources = findColumn(layout.titles, {"AllocTRES"});
    if (field == LogField::Size && resources &&
        (name == "node" || name == "cpu" || name.starts_with("gres/"))) {
        layout.columns[field] = *resources;
        layout.resource = name;
        return true;
    }
    const auto parts = splitAtAny(name, "+");
    if (parts.size() != 2 || !isMomentField(field)) return false;
    const auto date = namedColumn(layout, parts[0]);
    const auto time = namedColumn(layout, parts[1]);
    if (!date || !time) return false;
    layout.columns[field] = *date;
    layout.timesOfDay[field] = *time;
    return true;
}

void takeNamedColumns(const TableReader& table, const ColumnMap& map, LogLayout& layout) {
    for (const auto& [field, name] : map.columns) {
        if (name == ColumnMap::kNoColumn || takeNamedColumn(layout, field, name)) continue;
        noteLayoutFault(
            table, layout,
            fmt::format("columns has {}={}, but {}", logFieldEntry(field).key, printable(name),
                        parseInteger(name) ? fmt::format("there are {} columns", layout.width)
                                           : "no column has that title"));
    }
}

/// What the user says, and beneath it what we know of the layout, as far as the table has it.
ColumnMap withKnownLayout(ColumnMap map, const ColumnMap& known, LogLayout& layout) {
    const auto named = layout.columns;
    for (const auto& [field, title] : known.columns) {
        const auto column = findColumn(layout.titles, {title});
        const bool isFree = column && std::ranges::none_of(
                                          named, [&](auto each) { return each.second == *column; });
        if (!isFree && title != ColumnMap::kNoColumn) continue;
        if (map.columns.try_emplace(field, title).second && isFree) layout.columns[field] = *column;
    }
    for (const auto& [field, unit] : known.units)
        if (layout.column(field) == findColumn(layout.titles, {known.columns.at(field)}) &&
            layout.column(field))
            layout.units[field] = *secondsInUnit(unit);
    return map;
}

/// The unit in "[min]", if that is all that the cell holds.
std::optional<double> unitInRow(const TableRow& row, std::size_t column) {
    return column < row.cells.size() ? secondsInUnit(titleKey(row.cells[column])) : std::nullopt;
}

void findUnits(const TableReader& table, const ColumnMap& map, LogLayout& layout) {
    const TableRow* below = layout.titles.empty() ? nullptr : firstJobRow(table, layout);
    const auto run = layout.column(LogField::Run);
    const bool hasUnitRow =
        below != nullptr && ((run && unitInRow(*below, *run)) ||
                             std::ranges::all_of(below->cells, [](const std::string& cell) {
                                 const std::string key = titleKey(cell);
                                 return key.empty() || secondsInUnit(key);
                             }));
    if (hasUnitRow) layout.firstLine = below->line + 1;
    for (const auto& [field, column] : layout.columns) {
        if (!logFieldEntry(field).isTime || layout.titles.empty()) continue;
        const SplitTitle title(layout.titles[column]);
        double unit = title.unit.value_or(hasUnitRow ? unitInRow(*below, column).value_or(0) : 0);
        if (layout.format == LogFormat::Sacct && unit == 0 && title.key.starts_with("timelimit") &&
            !layout.units.contains(field))
            unit = 60;
        if (unit > 0) layout.units[field] = unit;
    }
    for (const auto& [field, unit] : map.units)
        layout.units[field] = *secondsInUnit(unit);
}

bool hasUnpunctuatedDates(const TableReader& table, const ColumnMap& map, const LogLayout& layout) {
    const auto submit = layout.column(LogField::Submit);
    if (!submit || layout.units.contains(LogField::Submit) || map.serialDates ||
        layout.format == LogFormat::BatsimCsv)
        return false;
    auto values = firstValues(table, layout, *submit);
    std::erase(values, "0");
    // Few counts of seconds read as dates, and a row of totals must not hide that the others do.
    return 2 * std::ranges::count_if(values,
                                     [](auto value) { return numberAsDate(value).has_value(); }) >
           std::ssize(values);
}

void requireEnoughColumns(const TableReader& table, LogLayout& layout) {
    using enum LogField;
    const auto has = [&](LogField field) { return layout.columns.contains(field); };
    const bool sacct = layout.format == LogFormat::Sacct && !layout.titles.empty();
    std::vector<std::string_view> missing;
    if (!has(Submit)) missing.emplace_back(sacct ? "Submit" : "submit time");
    if (!has(Run) && !(has(Start) && has(End)))
        missing.emplace_back(sacct ? "Elapsed" : "run time");
    if (!has(Size) && !has(Shape) && !has(Nodes)) missing.emplace_back(sacct ? "NNodes" : "size");
    if (missing.empty()) return;
    if (sacct) {
        noteLayoutFault(table, layout,
                        fmt::format("this sacct output lacks {}; run {}",
                                    fmt::join(missing, " and "), kSacctCommand));
    } else {
        noteLayoutFault(
            table, layout,
            fmt::format("{}no column is titled as the {}; choose columns by number or title, as in "
                        "submit=3,run=5,size=Nodes{}",
                        missing.size() == 3 ? "not a job log that can be read as it is: " : "",
                        fmt::join(missing, " or the "), kWhereToMapColumns));
    }
}

} // namespace

LogLayout findLayout(TableReader& table, const ColumnMap& map) {
    LogLayout layout;
    findTitlesAndFirstJob(table, map, layout);
    if (isSacctTable(layout.titles, table.separator())) {
        layout.format = LogFormat::Sacct;
    } else if (findColumn(layout.titles,
                          {"requested_number_of_resources", "requested_number_of_processors"})) {
        layout.format = LogFormat::BatsimCsv;
    }
    if (const TableRow* first = firstJobRow(table, layout);
        first != nullptr && layout.format == LogFormat::Sacct && first->cells[0].starts_with("---"))
        noteLayoutFault(
            table, layout,
            fmt::format("sacct has cut these columns to fit a screen; run {}", kSacctCommand));
    takeNamedColumns(table, map, layout);
    const ColumnMap said = withKnownLayout(map, knownLayoutOf(table, layout), layout);
    if (const std::string doubt = guessOtherColumns(table, said, layout); !doubt.empty())
        noteLayoutFault(table, layout, doubt);
    if (!layout.column(LogField::Size) && !layout.column(LogField::Nodes) &&
        !said.columns.contains(LogField::Size))
        if (findColumn(layout.titles, {"AllocTRES"}))
            takeNamedColumn(layout, LogField::Size, "node");
    findUnits(table, map, layout);
    layout.unpunctuatedDates = hasUnpunctuatedDates(table, map, layout);
    requireEnoughColumns(table, layout);
    return layout;
}

/// A title outlasts a change in the order of columns, so it is preferred where it is unmistakable.
std::string LogLayout::spelling(std::size_t index) const {
    const std::string title = titles.empty() ? "" : titles[index];
    const bool usable =
        !titleKey(title).empty() && title.find_first_of(",+\"") == std::string::npos &&
        title == printable(title) && !parseNumber(title) && title != ColumnMap::kNoColumn &&
        std::ranges::count(titles, titleKey(title), titleKey) == 1;
    return usable ? title : std::to_string(index + 1);
}

ColumnMap columnsTaken(const LogLayout& layout, ColumnMap map) {
    for (const auto& [field, column] : layout.columns)
        map.columns[field] = layout.spelling(column);
    for (const auto& [field, column] : layout.timesOfDay)
        map.columns[field] += '+' + layout.spelling(column);
    if (!layout.resource.empty()) map.columns[LogField::Size] = layout.resource;
    return map;
}

std::vector<std::string_view> firstValues(const TableReader& table, const LogLayout& layout,
                                          std::size_t column) {
    std::vector<std::string_view> values;
    for (const TableRow& row : table.head()) {
        if (row.line < layout.firstLine || column >= row.cells.size() ||
            (row.cells.size() != layout.width && row.cells[0].starts_with('#')))
            continue;
        const std::string_view cell = trimmed(row.cells[column]);
        if (!meansNoValue(cell) && (layout.titles.empty() || cell != layout.titles[column]))
            values.push_back(cell);
    }
    return values;
}

bool meansNoValue(std::string_view cell) {
    static constexpr std::array<std::string_view, 16> kWords{"",
                                                             "-",
                                                             "none",
                                                             "unknown",
                                                             "n/a",
                                                             "na",
                                                             "nan",
                                                             "null",
                                                             "nat",
                                                             "invalid",
                                                             "unlimited",
                                                             "partition_limit",
                                                             "none assigned",
                                                             "(null)",
                                                             "inf",
                                                             "infinite"};
    if (cell.size() > 15 || (!cell.empty() && cell[0] >= '0' && cell[0] <= '9')) return false;
    return std::ranges::count(kWords, lowerCase(cell)) > 0;
}

std::optional<std::string> numberAsDate(std::string_view cell) {
    for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma})
        if (const auto whole = parseInteger(respelledNumber(cell, mark).value_or("")))
            return punctuatedDate(std::to_string(*whole));
    return std::nullopt;
}

std::vector<int> shapeInCell(std::string_view cell) {
    constexpr std::size_t kMostSides = 8;
    if (cell.find_first_of("xX×") == std::string_view::npos) return {};
    std::vector<int> sides;
    double volume = 1;
    while (sides.size() < kMostSides) {
        const std::size_t times = std::min(cell.find_first_of("xX"), cell.find("×"));
        const std::string_view digits = trimmed(cell.substr(0, times));
        const auto side = parseInteger(digits).value_or(0);
        volume *= static_cast<double>(side);
        if (side < 1 || volume > 2e9 || digits.find('.') != std::string_view::npos) break;
        sides.push_back(static_cast<int>(side));
        if (times == std::string_view::npos) return sides;
        cell.remove_prefix(times + (cell.substr(times).starts_with("×") ? 2 : 1));
    }
    return {};
}

} // namespace toroscope
