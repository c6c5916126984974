#include "core/workload/column_guess.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

using ColumnGroups = std::vector<std::vector<std::size_t>>;

/// Whether `key` is one of `nouns` among words that make it a count, as "numnodesalloc" is.
bool isCountOf(std::string_view key, std::string_view nouns) {
    static constexpr std::array<std::string_view, 20> kWords{
        "numberof", "requested", "allocated", "required", "request", "count", "total",
        "alloc",    "used",      "num",       "req",      "cnt",     "job",   "of",
        "ct",       "nb",        "qty",       "nr",       "no",      "n"};
    const auto onlyCounts = [](std::string_view rest) {
        while (!rest.empty()) {
            const auto word =
                std::ranges::find_if(kWords, [&](auto each) { return rest.starts_with(each); });
            if (word == kWords.end()) return false;
            rest.remove_prefix(word->size());
        }
        return true;
    };
    return std::ranges::any_of(splitAtAny(nouns, " "), [&](std::string_view noun) {
        const std::size_t at = key.find(noun);
        return at != std::string_view::npos && onlyCounts(key.substr(0, at)) &&
               onlyCounts(key.substr(at + noun.size()));
    });
}

/// The columns that have each of `names`, in that order: more than one if a title repeats.
ColumnGroups columnsTitled(std::string_view names, bool isTime,
                           const std::vector<SplitTitle>& titles) {
    ColumnGroups groups;
    for (const std::string_view name : splitAtAny(names, " ")) {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < titles.size(); ++index)
            if (titles[index].key == name || (isTime && titles[index].keyWithoutUnit == name))
                found.push_back(index);
        if (!found.empty()) groups.push_back(std::move(found));
    }
    return groups;
}

/// What was given comes before what was asked for.
void addCountsOf(std::string_view nouns, const std::vector<SplitTitle>& titles,
                 ColumnGroups& groups) {
    for (const bool asked : {false, true})
        for (std::size_t index = 0; index < titles.size(); ++index) {
            const std::string& key = titles[index].key;
            // Alone, most of these nouns head a name or a list.
            if (key != "node" && key != "host" && key != "hosts" && key != "machines" &&
                (key.find("req") != std::string::npos) == asked && isCountOf(key, nouns))
                groups.push_back({index});
        }
}

/// Best first.
ColumnGroups columnsTitledFor(const LogFieldEntry& entry, const std::vector<SplitTitle>& titles) {
    ColumnGroups groups = columnsTitled(entry.titles, entry.isTime, titles);
    if (entry.field == LogField::Size)
        addCountsOf("nodes node hosts host machines", titles, groups);
    return groups;
}

constexpr std::string_view kProcessorNouns = "processors procs proc cpus cpu cores core";

ColumnGroups processorColumns(const std::vector<SplitTitle>& titles) {
    ColumnGroups groups =
        columnsTitled("processors procs nprocs numprocs cpus ncpus numcpus cores", false, titles);
    // Alone, "cpu" is as likely a time or a model.
    addCountsOf("processors procs cpus cores", titles, groups);
    return groups;
}

class ColumnGuesser {
public:
    ColumnGuesser(const TableReader& table, const ColumnMap& map, LogLayout& layout)
        : m_table(table), m_map(map), m_layout(layout), m_named(layout.columns),
          m_titles(layout.titles.begin(), layout.titles.end()) {}

    std::string guess() && {
        using enum LogField;
        for (const LogFieldEntry& entry : logFields())
            if (isOpen(entry.field)) takeBest(entry, columnsTitledFor(entry, m_titles));
        // A count of nodes wins over processors, even if it is only the length of a list.
        if (isOpen(Size) && !listsNodes() && m_layout.format != LogFormat::Sacct)
            takeBest(logFieldEntry(Size), processorColumns(m_titles));
        takeWallTimeAsRun();
        for (const LogField field : {Submit, Start, End})
            if (!m_map.columns.contains(field) && !m_map.units.contains(field))
                pairDateAndTime(field);
        return std::move(m_doubt);
    }

private:
    bool isOpen(LogField field) const {
        return !m_map.columns.contains(field) && !m_layout.column(field);
    }
    std::vector<std::string_view> values(std::size_t column) const {
        return firstValues(m_table, m_layout, column);
    }
    bool listsNodes() const {
        const auto column = m_layout.column(LogField::Nodes);
        return column && !values(*column).empty();
    }

    void takeBest(const LogFieldEntry& entry, ColumnGroups groups) {
        for (std::vector<std::size_t>& found : groups) {
            std::erase_if(found, [&](std::size_t column) { return !suits(entry.field, column); });
            if (found.empty()) continue;
            // The user has put the best column to another use, and a lesser one was not asked for.
            std::erase_if(found, [&](std::size_t column) {
                return std::ranges::any_of(m_named,
                                           [&](auto each) { return each.second == column; });
            });
            if (found.empty()) return;
            m_layout.columns[entry.field] = found[0];
            if (found.size() > 1 && !entry.isMinor() && m_doubt.empty())
                m_doubt = fmt::format("columns {} and {} could both be the {}; choose {}={}{}",
                                      found[0] + 1, found[1] + 1, entry.meaning, entry.key,
                                      found[0] + 1, kWhereToMapColumns);
            return;
        }
    }

    /// Another program's "shape", "topology" or "nodes" may be something else altogether.
    bool suits(LogField field, std::size_t column) const {
        switch (field) {
        case LogField::Shape:
            return std::ranges::any_of(values(column),
                                       [](auto cell) { return !shapeInCell(cell).empty(); });
        case LogField::Wiring:
            return std::ranges::any_of(values(column), [](auto cell) {
                return lowerCase(cell) == "mesh" || lowerCase(cell) == "torus";
            });
        case LogField::Size: return !holdsNodeLists(column);
        case LogField::Nodes: return m_titles[column].key != "nodes" || holdsNodeLists(column);
        case LogField::Suspended: return m_layout.format == LogFormat::Sacct;
        default: return true;
        }
    }

    bool holdsNodeLists(std::size_t column) const {
        if (!m_titles[column].key.ends_with("nodes")) return false;
        const auto cells = values(column);
        const auto lists = std::ranges::count_if(cells, [](std::string_view cell) {
            const char first = lowerCase(cell.substr(0, 1))[0];
            return first == '[' || first == '{' ||
                   (first >= 'a' && first <= 'z' &&
                    cell.find_first_of("0123456789,") != std::string_view::npos);
        });
        const bool hasCount =
            std::ranges::any_of(cells, [](auto cell) { return parseNumber(cell).has_value(); });
        return !hasCount && 2 * lists > std::ssize(cells);
    }

    /// A wall time is the limit where there is a run time, and otherwise the run time itself.
    void takeWallTimeAsRun() {
        const auto limit = m_layout.column(LogField::Estimate);
        if (!limit || m_map.columns.contains(LogField::Estimate) || !isOpen(LogField::Run) ||
            m_layout.column(LogField::End))
            return;
        const std::string& key = m_titles[*limit].key;
        if (!key.starts_with("wall") || key.find("req") != std::string::npos) return;
        m_layout.columns[LogField::Run] = *limit;
        m_layout.columns.erase(LogField::Estimate);
    }

    /// As in "submit_date" and "submit_time", or "Submitted" and then "Time".
    void pairDateAndTime(LogField field) {
        const auto found = m_layout.column(field);
        if (!found) return;
        std::string stem = m_titles[*found].key;
        if (stem.ends_with("date") || stem.ends_with("time")) stem.resize(stem.size() - 4);
        const bool hasDate = holdsBareDates(*found);
        if (!hasDate && !holdsTimesOfDay(*found)) return;
        const std::string word = hasDate ? "time" : "date";
        auto other = findColumn(m_layout.titles,
                                {stem + word, word + stem, stem + (hasDate ? "at" : "day")});
        const std::size_t beside = hasDate ? *found + 1 : *found - 1;
        if (!other && beside < m_titles.size() && m_titles[beside].key == word) other = beside;
        if (!other && !hasDate && field == LogField::Submit)
            other = findColumn(m_layout.titles, {word});
        if (!other || !(hasDate ? holdsTimesOfDay(*other) : holdsBareDates(*other))) return;
        m_layout.columns[field] = hasDate ? *found : *other;
        m_layout.timesOfDay[field] = hasDate ? *other : *found;
    }

    template <typename Test>
    bool mostlyHolds(std::size_t column, Test test) const {
        const auto cells = values(column);
        return 2 * std::ranges::count_if(cells, test) > std::ssize(cells);
    }
    bool holdsBareDates(std::size_t column) const {
        return mostlyHolds(column, [](std::string_view cell) {
            const std::string text = punctuatedDate(cell).value_or(std::string(cell));
            const auto date = parseDate(text, evidentOrder(text).value_or(DayOrder::DayFirst));
            return date && !date->hasTimeOfDay;
        });
    }
    bool holdsTimesOfDay(std::size_t column) const {
        return mostlyHolds(column, [](std::string_view cell) {
            return parseDate("2000-01-01 " + punctuatedTime(cell), DayOrder::DayFirst).has_value();
        });
    }

    const TableReader& m_table;
    const ColumnMap& m_map;
    LogLayout& m_layout;
    std::map<LogField, std::size_t> m_named;
    std::vector<SplitTitle> m_titles;
    std::string m_doubt;
};

} // namespace

SplitTitle::SplitTitle(std::string_view title) : key(titleKey(title)) {
    const auto isLower = [&](std::size_t at) { return title[at] >= 'a' && title[at] <= 'z'; };
    const auto isLetter = [&](std::size_t at) {
        return isLower(at) || (title[at] >= 'A' && title[at] <= 'Z');
    };
    std::size_t end = title.size();
    while (end > 0 && !isLetter(end - 1))
        --end;
    std::size_t start = end;
    while (start > 0 && isLetter(start - 1) &&
           (start == end || isLower(start) || !isLower(start - 1)))
        --start;
    if (start > 0) unit = secondsInUnit(title.substr(start, end - start));
    if (unit) keyWithoutUnit = titleKey(title.substr(0, start));
}

bool hasTitleFor(const LogFieldEntry& entry, const std::vector<SplitTitle>& titles) {
    // "nodes" is a title of the size too, and must not count twice.
    if (entry.field == LogField::Nodes)
        return std::ranges::any_of(columnsTitledFor(entry, titles), [&](const auto& found) {
            return titles[found[0]].key != "nodes";
        });
    return !columnsTitledFor(entry, titles).empty() ||
           (entry.field == LogField::Size && !processorColumns(titles).empty());
}

bool countsPartsOfNodes(std::string_view title) {
    const std::string key = titleKey(title);
    return isCountOf(key, kProcessorNouns) || isCountOf(key, "gpus gpu");
}

bool isMomentField(LogField field) {
    return field == LogField::Submit || field == LogField::Start || field == LogField::End;
}

std::string guessOtherColumns(const TableReader& table, const ColumnMap& map, LogLayout& layout) {
    return ColumnGuesser(table, map, layout).guess();
}

} // namespace toroscope
