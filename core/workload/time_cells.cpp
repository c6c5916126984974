#include "core/workload/time_cells.h"

#include "core/base/text.h"
#include "core/workload/column_guess.h"
#include "core/workload/log_repairs.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

/// How databases and Slurm write a time that was never set, other than as 0.
bool isUnsetTime(std::string_view cell) {
    return cell.starts_with("0000-00-00") || cell.starts_with("0001-01-01") ||
           cell.starts_with("1969-12-31") || cell == "4294967294" || cell == "4294967295";
}

/// Among times of this century, a few at the start of 1970 are zeros for "unknown".
void forgetZeroSubmitTimes(JobLog& log) {
    using std::chrono::years;
    const auto isZero = [](const LogRecord& record) {
        return record.submit >= Time::zero() && record.submit < std::chrono::days(1);
    };
    const auto isRecent = [&](const LogRecord& record) {
        return record.submit < std::chrono::days(1) ||
               (record.submit > years(20) && record.submit < years(90));
    };
    if (!std::ranges::all_of(log.records, isRecent) ||
        std::ranges::none_of(log.records,
                             [](const auto& record) { return record.submit > years(20); }))
        return;
    for (LogRecord& record : log.records)
        if (isZero(record)) record.submit = -kTick;
}

std::string unitSpelling(double seconds) {
    for (const char* name : {"us", "ms", "min", "h", "d"})
        if (secondsInUnit(name) == seconds) return name;
    return "s";
}

constexpr std::string_view kSlurmTimeAdvice = "; unset SLURM_TIME_FORMAT, and run sacct again";

} // namespace

TimeCells::TimeCells(TableReader& table, const LogLayout& layout, const ColumnMap& map,
                     std::stop_token stop)
    : m_table(table), m_layout(layout), m_stop(std::move(stop)), m_serialDates(map.serialDates),
      m_order(map.dayOrder), m_limitUnitIsGiven(map.units.contains(LogField::Estimate)) {}

std::optional<Time> TimeCells::moment(LogField field) {
    using namespace std::chrono_literals;
    const auto column = m_layout.column(field);
    if (!column) return std::nullopt;
    const std::string_view cell = m_table.cell(*column);
    if (meansNoValue(cell) || isUnsetTime(cell)) return std::nullopt;
    if (cell == "0" && (m_layout.unpunctuatedDates || hasDates())) return std::nullopt;
    const auto punctuated = punctuatedDateIn(cell);
    if (const auto other = m_layout.timesOfDay.find(field); other != m_layout.timesOfDay.end()) {
        const std::string both = punctuated.value_or(std::string(cell)) + ' ' +
                                 punctuatedTime(m_table.cell(other->second));
        if (meansNoValue(m_table.cell(other->second))) return std::nullopt;
        if (const auto time = date(field, both)) return time;
        refuse(field, both, "is not a date and a time such as 2024-03-15 14:30:00");
    }
    if (const auto time = date(field, punctuated ? *punctuated : cell)) return time;

    const auto unit = m_layout.units.find(field);
    const bool hasUnit = unit != m_layout.units.end();
    if (auto time = number(field, *column, m_serialDates ? 86400 : hasUnit ? unit->second : 1)) {
        if (*time < 0s) return std::nullopt;
        // sacct writes seconds since 1970 when SLURM_TIME_FORMAT is %s.
        const bool isUnixTime = m_layout.format == LogFormat::Sacct && *time > 100'000'000s;
        keepToOneClock(m_serialDates || isUnixTime ? Clock::Dates : Clock::Seconds, field, cell);
        constexpr std::chrono::days kSerialOf1970{25'569};
        if (!m_serialDates) {
            m_unitsUsed[field] = hasUnit ? unit->second : 1;
            return time;
        }
        if (*time < kSerialOf1970) refuse(field, cell, "is not a spreadsheet's date after 1970");
        return std::chrono::round<std::chrono::seconds>(*time - kSerialOf1970);
    }
    if (m_layout.format == LogFormat::Sacct && !hasUnit)
        refuse(field, cell, fmt::format("is not a whole date and time{}", kSlurmTimeAdvice));
    if (parseSpan(cell, 60)) {
        if (!hasUnit)
            refuse(field, cell,
                   fmt::format("has no date; if another column has it, name both, as in {0}=2+3; "
                               "if it is the time since the log began, choose {0}-unit=h{1}",
                               logFieldEntry(field).key, kWhereToMapColumns));
        keepToOneClock(Clock::Seconds, field, cell);
        m_unitsUsed[field] = unit->second;
        return span(field);
    }
    refuse(field, cell, "is not a number of seconds, or a date such as 2024-03-15 14:30:00");
}

std::optional<Time> TimeCells::span(LogField field) {
    const auto column = m_layout.column(field);
    if (!column || meansNoValue(m_table.cell(*column))) return std::nullopt;
    const std::string_view cell = m_table.cell(*column);
    const auto stated = m_layout.units.find(field);
    const double unit = stated == m_layout.units.end() ? 1 : stated->second;
    if (cell.find(':') == std::string_view::npos)
        if (const auto time = number(field, *column, unit)) {
            m_unitsUsed[field] = unit;
            return time;
        }

    m_hasWrittenLimits |= field == LogField::Estimate;
    std::optional<double> pairUnit;
    if (m_layout.format == LogFormat::Sacct) pairUnit = 60;
    if (unit == 60 || unit == 3600) pairUnit = unit;
    if (const auto time = parseSpan(cell, std::nullopt)) return time;
    if (const auto time = parseSpan(cell, pairUnit)) {
        // sacct's "10:30" needs no unit, and saying one would change its plain numbers.
        if (unit == pairUnit) m_unitsUsed[field] = unit;
        return time;
    }
    if (parseSpan(cell, 60))
        refuse(field, cell,
               fmt::format("could be hours and minutes, or minutes and seconds; choose {0}-unit=h "
                           "or {0}-unit=min{1}",
                           logFieldEntry(field).key, kWhereToMapColumns));
    refuse(field, cell, "is not a number, or a length of time such as 1-02:30:00");
}

std::optional<Time> TimeCells::number(LogField field, std::size_t column, double unit) {
    const auto plain = m_table.plainNumber(column, logFieldEntry(field).meaning);
    if (!plain) return std::nullopt;
    const double seconds = *parseNumber(*plain) * unit;
    if (std::abs(seconds) <= kMaxSeconds)
        return unit == 1 ? parseSeconds(*plain) : fromSeconds(seconds);
    // Some logs write "unlimited" as the largest integer.
    if (field == LogField::Estimate) return fromSeconds(seconds > 0 ? kMaxSeconds : 0);
    refuse(field, *plain,
           fmt::format("is out of range: times reach at most {:g} seconds. If it is in "
                       "milliseconds, choose {}-unit=ms{}",
                       kMaxSeconds, logFieldEntry(field).key, kWhereToMapColumns));
}

/// A plain number is such a date only if most at the top of the table are.
std::optional<std::string> TimeCells::punctuatedDateIn(std::string_view cell) const {
    if (auto date = m_layout.unpunctuatedDates ? numberAsDate(cell) : std::nullopt) return date;
    const bool isDateOfPair = !m_layout.timesOfDay.empty();
    auto date = punctuatedDate(cell);
    return date && (isDateOfPair || !parseNumber(cell)) ? date : std::nullopt;
}

std::optional<Time> TimeCells::date(LogField field, std::string_view cell) {
    auto written = parseDate(cell, m_order.value_or(DayOrder::DayFirst));
    if (!written && !evidentOrder(cell)) return std::nullopt;
    if (!m_order && (!written || written->usedOrder)) {
        m_order = orderShownByFile();
        if (!m_order)
            refuse(field, cell,
                   fmt::format("could have its day or its month first; choose dates=day-first or "
                               "dates=month-first{}",
                               kWhereToMapColumns));
        written = parseDate(cell, *m_order);
    }
    if (!written)
        refuse(field, cell,
               fmt::format("is not a date with the {} first, as the others are",
                           m_order == DayOrder::DayFirst ? "day" : "month"));
    if (m_layout.format == LogFormat::Sacct && !written->hasTimeOfDay)
        refuse(field, cell, fmt::format("has no time of day{}", kSlurmTimeAdvice));
    m_hasWrittenDates = true;
    keepToOneClock(written->offset ? Clock::ZonedDates : Clock::Dates, field, cell);
    if (!written->offset) return written->sinceEpoch;
    if (!m_firstOffset) m_firstOffset = written->offset;
    return written->sinceEpoch - *written->offset + *m_firstOffset;
}

std::optional<DayOrder> TimeCells::orderShownByFile() const {
    std::vector<std::size_t> columns;
    for (const LogField field : {LogField::Submit, LogField::Start, LogField::End})
        if (const auto column = m_layout.column(field)) columns.push_back(*column);
    for (const TableRow& row : m_table.head())
        for (const std::size_t column : columns)
            if (row.line >= m_layout.firstLine && column < row.cells.size())
                if (const auto order = evidentOrder(row.cells[column])) return order;
    // A busy machine's first 13th of the month may be far down. A pipe cannot be read twice.
    const std::filesystem::path path = m_table.origin().source;
    if (std::error_code gone; !std::filesystem::is_regular_file(path, gone)) return std::nullopt;
    for (TableReader again(path, m_stop); again.next();)
        for (const std::size_t column : columns)
            if (const auto order = evidentOrder(again.cell(column));
                order && again.origin().line >= m_layout.firstLine)
                return order;
    return std::nullopt;
}

void TimeCells::keepToOneClock(Clock clock, LogField field, std::string_view cell) {
    static constexpr std::array kKinds{"a number", "a date with no time zone",
                                       "a date with a time zone"};
    if (!m_clock) m_clock = clock;
    if (m_clock != clock)
        refuse(field, cell,
               fmt::format("is {}, but the first time in the file is {}",
                           kKinds[static_cast<int>(clock)], kKinds[static_cast<int>(*m_clock)]));
}

LogTraits::Clock TimeCells::finish(JobLog& log) {
    settleLimitUnit(log);
    if (m_layout.format != LogFormat::BatsimCsv) forgetZeroSubmitTimes(log);
    log.utcOffset = m_firstOffset;
    if (!hasDates()) {
        refuseSerialDates(log);
        return LogTraits::Clock::Seconds;
    }
    const bool isLocal = m_clock == Clock::Dates && (m_hasWrittenDates || m_serialDates);
    return isLocal ? LogTraits::Clock::LocalDates : LogTraits::Clock::Dates;
}

void TimeCells::settleLimitUnit(JobLog& log) {
    const auto used = m_unitsUsed.find(LogField::Estimate);
    // Batsim and we write seconds, and a job may have been let run past its estimate.
    if (used == m_unitsUsed.end() || used->second != 1 || m_limitUnitIsGiven ||
        m_hasWrittenLimits || m_layout.format == LogFormat::BatsimCsv)
        return;
    const std::size_t column = *m_layout.column(LogField::Estimate);
    if (!m_layout.titles.empty() && SplitTitle(m_layout.titles[column]).unit) return;
    const double unit = used->second = blaming({m_table.origin().source}, [&] {
        return evidentLimitUnit(log.records, m_layout.spelling(column));
    });
    if (unit == 1) return;
    for (LogRecord& record : log.records)
        record.estimate =
            fromSeconds(std::clamp(toSeconds(record.estimate) * unit, 0.0, kMaxSeconds));
}

void TimeCells::addChoicesTo(ColumnMap& map) const {
    for (const auto& [field, unit] : m_unitsUsed)
        map.units[field] = unitSpelling(unit);
    if (!m_serialDates) map.dayOrder = m_order;
}

/// A spreadsheet that has lost a column's format writes 45366.6 for a day in 2024.
void TimeCells::refuseSerialDates(const JobLog& log) const {
    constexpr double kYear1990 = 32'874;
    constexpr double kYear2060 = 58'441;
    constexpr double kLongestLogDays = 3000;
    if (m_layout.units.contains(LogField::Submit) || m_layout.format == LogFormat::BatsimCsv)
        return;
    double first = kMaxSeconds;
    double last = -1;
    for (const LogRecord& record : log.records) {
        if (record.submit < Time::zero()) continue;
        first = std::min(first, toSeconds(record.submit));
        last = std::max(last, toSeconds(record.submit));
    }
    if (last < 0) return;
    const auto isShortDate = [](const LogRecord& record) {
        const std::string digits = exactSeconds(record.submit);
        return record.submit < Time::zero() ||
               (digits.size() == 6 && punctuatedDate("20" + digits));
    };
    if (first < last && std::ranges::all_of(log.records, isShortDate))
        throw InputError({m_table.origin().source},
                         fmt::format("submit times from {} to {} could be seconds, or dates with "
                                     "two digits for the year; write all four, or choose "
                                     "submit-unit=s{}",
                                     first, last, kWhereToMapColumns));
    if (first < kYear1990 || last > kYear2060 || last - first > kLongestLogDays) return;
    throw InputError({m_table.origin().source},
                     fmt::format("submit times from {} to {} could be seconds, or dates as a "
                                 "spreadsheet counts them; choose submit-unit=s or dates=serial{}",
                                 first, last, kWhereToMapColumns));
}

void TimeCells::refuse(LogField field, std::string_view cell, std::string_view cause) const {
    m_table.refuse(fmt::format("{} {} {}", logFieldEntry(field).meaning, inQuotes(cell), cause));
}

} // namespace toroscope
