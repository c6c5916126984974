#pragma once

#include "core/workload/log_collector.h"
#include "core/workload/log_layout.h"

namespace toroscope {

/// Reads the times in a table's current row, and refuses those that could mean two things.
class TimeCells {
public:
    TimeCells(TableReader& table, const LogLayout& layout, const ColumnMap& map,
              std::stop_token stop);

    /// Empty if the table or the row has none. A date counts from 1970.
    std::optional<Time> moment(LogField field);
    std::optional<Time> span(LogField field);
    bool hasDates() const { return m_clock.value_or(Clock::Seconds) != Clock::Seconds; }
    /// Settles what only all the rows can show, and returns the clock that they keep.
    LogTraits::Clock finish(JobLog& log);
    /// Adds the units and the order of dates that the rows were read by.
    void addChoicesTo(ColumnMap& map) const;

private:
    enum class Clock : std::uint8_t { Seconds, Dates, ZonedDates };

    std::optional<Time> number(LogField field, std::size_t column, double unit);
    std::optional<std::string> punctuatedDateIn(std::string_view cell) const;
    std::optional<Time> date(LogField field, std::string_view cell);
    std::optional<DayOrder> orderShownByFile() const;
    void keepToOneClock(Clock clock, LogField field, std::string_view cell);
    void settleLimitUnit(JobLog& log);
    void refuseSerialDates(const JobLog& log) const;
    [[noreturn]] void refuse(LogField field, std::string_view cell, std::string_view cause) const;

    TableReader& m_table;
    const LogLayout& m_layout;
    std::stop_token m_stop;
    bool m_serialDates;
    std::optional<DayOrder> m_order;
    std::optional<Clock> m_clock;
    bool m_hasWrittenDates = false;
    std::map<LogField, double> m_unitsUsed; ///< where the cells did not give their own
    bool m_hasWrittenLimits = false;        ///< such as 02:00:00
    bool m_limitUnitIsGiven;
    std::optional<Time> m_firstOffset; ///< dates with zones are shown in the zone of the first
};

} // namespace toroscope
