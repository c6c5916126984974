#include "core/workload/fault_list.h"

#include "core/base/table/dates.h"
#include "core/base/table/json_events.h"
#include "core/base/table/table_reader.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

namespace toroscope {
namespace {

void checkFaultCount(std::size_t count) {
    if (count > kMostFaults)
        throw InputError(fmt::format("the list has more than {} faults", withCommas(kMostFaults)));
}

/// A column of times, whose title may end in their unit: "Start (days)".
struct FaultColumn {
    std::size_t index = 0;
    std::optional<double> unit; ///< in seconds
};

std::optional<FaultColumn> faultColumn(std::span<const std::string> titles,
                                       std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        for (std::size_t index = 0; index < titles.size(); ++index) {
            const std::string key = titleKey(titles[index]);
            if (!key.starts_with(name)) continue;
            std::string_view rest = std::string_view(key).substr(name.size());
            if (rest.starts_with("time") || rest.starts_with("date")) rest.remove_prefix(4);
            if (rest.starts_with("in") || rest.starts_with("at")) rest.remove_prefix(2);
            if (const auto unit = secondsInUnit(rest); unit || rest.empty() || rest == "time")
                return FaultColumn{index, unit};
        }
    }
    return std::nullopt;
}

std::optional<FaultColumn> faultStartColumn(std::span<const std::string> titles) {
    return faultColumn(titles, {"start", "started", "faultstart", "begin", "from", "at", "failed",
                                "timestart", "time"});
}

std::optional<std::size_t> faultTargetColumn(std::span<const std::string> titles) {
    return findColumn(titles, {"target", "part", "link", "node", "nodeid", "nodename", "nodes",
                               "nodelist", "host", "hostname", "server", "unit"});
}

class FaultTable {
public:
    explicit FaultTable(LineReader lines) : m_table(std::move(lines)) {}

    FaultList read() && {
        readTitles();
        while (m_table.next()) {
            m_list.faults.push_back(blaming(m_table.origin(), [&] { return faultOnRow(); }));
            blaming(m_table.origin(), [&] { checkFaultCount(m_list.faults.size()); });
        }
        refuseSpreadsheetDays();
        return std::move(m_list);
    }

private:
    void readTitles() {
        if (!m_table.readTitles(
                [](auto titles) { return faultTargetColumn(titles) && faultStartColumn(titles); }))
            throw InputError({m_table.origin().source},
                             "no row has the titles of a list of faults: node (or link, or "
                             "target), start, and end or duration");
        const auto& titles = m_table.titles();
        m_target = *faultTargetColumn(titles);
        m_start = *faultStartColumn(titles);
        m_end = faultColumn(
            titles, {"end", "ended", "faultend", "timeend", "until", "to", "stop", "repaired"});
        m_duration = faultColumn(titles, {"duration", "downtime", "length"});
        // A misspelt title must not leave every part down for good.
        if (!m_end && !m_duration)
            m_table.refuse("there is no column end or duration; leave its cell empty for a fault "
                           "that never ends");
        if (m_end && !m_end->unit) m_end->unit = m_start.unit;
        const std::string key = titleKey(titles[m_target]);
        if (key == "link") m_list.targets = FaultList::Targets::Links;
        if (key == "target" || key == "part") m_list.targets = FaultList::Targets::Either;
        for (const TableRow& row : m_table.head())
            for (const FaultColumn& column : {m_start, m_end.value_or(m_start)})
                if (!m_order && column.index < row.cells.size())
                    m_order = evidentOrder(trimmed(row.cells[column.index]));
    }

    RecordedFault faultOnRow() {
        RecordedFault fault{.target = std::string(m_table.cell(m_target)),
                            .line = m_table.lineNumber()};
        if (fault.target.empty()) m_table.refuse("the fault names no node");
        fault.start = moment(m_start, "start");
        if (isGiven(m_end)) {
            fault.duration = moment(*m_end, "end") - fault.start;
            if (*fault.duration < Time::zero()) m_table.refuse("the fault ends before it starts");
        } else if (isGiven(m_duration)) {
            if (!m_duration->unit && m_start.unit.value_or(1) != 1 &&
                m_table.plainNumber(m_duration->index, "duration"))
                refuse(*m_duration, "duration",
                       "has no unit, though start has; put one in the title, as in duration (h)");
            fault.duration = span(*m_duration, "duration");
            if (!fault.duration)
                refuse(*m_duration, "duration",
                       "is not a length of time, such as 90min or 1:30:00");
        }
        return fault;
    }

    bool isGiven(const std::optional<FaultColumn>& column) const {
        constexpr std::array<std::string_view, 9> kNone{"",    "-",    "unknown", "none", "never",
                                                        "n/a", "null", "nan",     "na"};
        return column && std::ranges::count(kNone, lowerCase(m_table.cell(column->index))) == 0;
    }

    std::optional<Time> span(const FaultColumn& column, std::string_view meaning) {
        const auto plain = m_table.plainNumber(column.index, meaning);
        if (!plain) return parseSpan(m_table.cell(column.index), std::nullopt);
        const double seconds = parseNumber(*plain).value_or(-1) * column.unit.value_or(1);
        if (seconds < 0 || seconds > kMaxSeconds) refuse(column, meaning, "is out of range");
        return fromSeconds(seconds);
    }

    Time moment(const FaultColumn& column, std::string_view meaning) {
        using enum FaultList::Clock;
        const std::string_view cell = m_table.cell(column.index);
        const auto punctuated = column.unit ? std::nullopt : punctuatedDate(cell);
        if (punctuated && cell.find_first_not_of("0123456789") == std::string_view::npos &&
            cell.size() <= 10)
            refuse(column, meaning,
                   "could be seconds or a date; write a date as 2024-03-05, or put the unit in the "
                   "title, as in start (s)");
        const auto date =
            parseDate(punctuated.value_or(std::string(cell)), m_order.value_or(DayOrder::DayFirst));
        if (date && date->usedOrder && !m_order)
            refuse(column, meaning, "could be either of two days; write the year first");
        const auto time =
            date ? date->sinceEpoch - date->offset.value_or(Time::zero()) : span(column, meaning);
        if (!time) refuse(column, meaning, "is not a date, a number or a length of time");
        // No list runs for thirty years, so such a number is Unix time.
        const bool isUnixTime = *time > std::chrono::years(30);
        const auto clock = date         ? (date->offset ? ZonedDates : Dates)
                           : isUnixTime ? ZonedDates
                                        : Elapsed;
        if (std::exchange(m_hasClock, true) && clock != m_list.clock)
            refuse(column, meaning,
                   "is not like the times before it; give numbers, dates, or dates with a time "
                   "zone throughout");
        m_list.clock = clock;
        return *time;
    }

    /// A spreadsheet that has lost a column's format writes its dates as days since 1900.
    void refuseSpreadsheetDays() const {
        const auto couldBeDay = [](const RecordedFault& fault) {
            return toSeconds(fault.start) > 40'000 && toSeconds(fault.start) < 55'000;
        };
        const auto hasFraction = [](const RecordedFault& fault) {
            return fault.start % std::chrono::seconds(1) != Time::zero();
        };
        if (!m_start.unit && std::ranges::all_of(m_list.faults, couldBeDay) &&
            std::ranges::any_of(m_list.faults, hasFraction))
            throw InputError({m_table.origin().source, m_list.faults.front().line},
                             "the starts could be seconds, or dates as a spreadsheet counts them; "
                             "format them as dates, or title the column start (s)");
    }

    [[noreturn]] void refuse(const FaultColumn& column, std::string_view meaning,
                             std::string_view cause) const {
        m_table.refuse(
            fmt::format("{} {} {}", meaning, inQuotes(m_table.cell(column.index)), cause));
    }

    TableReader m_table;
    FaultList m_list;
    std::size_t m_target = 0;
    FaultColumn m_start;
    std::optional<FaultColumn> m_end;
    std::optional<FaultColumn> m_duration;
    std::optional<DayOrder> m_order;
    bool m_hasClock = false;
};

/// The form of the InfiniteHBD trace: objects with `node_id`, `event_time` and `event_type`.
class FaultEvents final : public JsonListener {
public:
    void value(Path path, std::string_view text) override {
        if (path.size() == 2 && path[0].empty()) m_fields[path[1]] = text;
    }

    void objectEnds(Path path) override {
        if (path.empty()) throw InputError("the JSON must be a list of events, in [ and ]");
        if (path.size() != 1 || !path[0].empty()) return;
        const std::string type = field("event_type");
        if (type != "fault_start" && type != "fault_end")
            throw InputError(
                fmt::format("event_type {} is not fault_start or fault_end", inQuotes(type)));
        const double seconds = parseNumber(field("event_time")).value_or(-1) * 86'400;
        if (seconds < 0 || seconds > kMaxSeconds)
            throw InputError(fmt::format("event_time {} is not a number of days",
                                         inQuotes(field("event_time"))));
        m_changes.push_back({fromSeconds(seconds), type == "fault_end", field("node_id")});
        checkFaultCount(m_changes.size() / 2);
        m_fields.clear();
    }

    /// A node is down while any of its faults lasts, whichever end goes with which start.
    FaultList paired() && {
        std::ranges::stable_sort(m_changes, {}, [](const Change& change) {
            return std::pair(change.time, change.isEnd);
        });
        FaultList list;
        std::map<std::string_view, std::deque<std::size_t>> unended;
        for (const auto& [time, isEnd, node] : m_changes) {
            auto& faults = unended[node];
            if (!isEnd) {
                faults.push_back(list.faults.size());
                list.faults.push_back({node, time});
                continue;
            }
            if (faults.empty())
                throw InputError(
                    fmt::format("node {} has a fault_end at day {:g} with no fault_start",
                                inQuotes(node), toSeconds(time) / 86'400));
            RecordedFault& fault = list.faults[faults.front()];
            fault.duration = time - fault.start;
            faults.pop_front();
        }
        return list;
    }

private:
    struct Change {
        Time time;
        bool isEnd;
        std::string node;
    };

    std::string field(const std::string& key) {
        const std::string_view text = trimmed(m_fields[key]);
        if (text.empty()) throw InputError("this event has no " + key);
        return std::string(text);
    }

    std::map<std::string, std::string> m_fields;
    std::vector<Change> m_changes;
};

} // namespace

FaultList readFaultList(const std::filesystem::path& path, const std::stop_token& stop) {
    LineReader lines(path, stop);
    const std::size_t first = lines.ahead().find_first_not_of(" \t\r\n");
    FaultList list;
    if (first != std::string_view::npos &&
        (lines.ahead()[first] == '[' || lines.ahead()[first] == '{')) {
        FaultEvents events;
        streamJson(lines, events);
        list = blaming({path.string()}, [&] { return std::move(events).paired(); });
    } else {
        list = FaultTable(std::move(lines)).read();
    }
    if (list.faults.empty()) throw InputError({path.string()}, "the list has no faults");
    std::ranges::stable_sort(list.faults, {}, &RecordedFault::start);
    return list;
}

} // namespace toroscope
