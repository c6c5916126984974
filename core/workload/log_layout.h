#pragma once

#include "core/base/table/table_reader.h"
#include "core/workload/column_map.h"

namespace toroscope {

enum class LogFormat : std::uint8_t {
    Swf,
    BatsimJson,
    SacctJson,
    Jobcomp,
    Pbs,
    Sacct,
    BatsimCsv,
    Table
};

/// Where a table keeps its jobs, by its titles and by what the user says.
struct LogLayout {
    LogFormat format = LogFormat::Table;
    std::vector<std::string> titles; ///< empty if it has none
    std::size_t width = 0;
    int firstLine = 0; ///< rows above this are not jobs
    std::map<LogField, std::size_t> columns;
    std::map<LogField, std::size_t> timesOfDay; ///< where a field's own column has only the date
    std::map<LogField, double> units; ///< seconds, where the user, a title or the layout says
    std::string resource; ///< such as "gres/gpu", where the size is one entry of Slurm's AllocTRES
    bool unpunctuatedDates = false; ///< numbers such as 20240315 are dates
    /// Why no jobs can be read with these columns, if they cannot.
    std::optional<InputError> fault;

    std::optional<std::size_t> column(LogField field) const {
        const auto found = columns.find(field);
        return found == columns.end() ? std::nullopt : std::optional(found->second);
    }
    /// A column as the `columns` setting names it.
    std::string spelling(std::size_t index) const;
};

/// Reads the table's titles, if it has any.
LogLayout findLayout(TableReader& table, const ColumnMap& map);

/// The columns in use, over what `map` says.
ColumnMap columnsTaken(const LogLayout& layout, ColumnMap map);
/// What a column holds in the jobs at the top of the table, less the gaps.
std::vector<std::string_view> firstValues(const TableReader& table, const LogLayout& layout,
                                          std::size_t column);

/// An empty cell, or a word such as "Unknown" or "n/a".
bool meansNoValue(std::string_view cell);
/// "2024-03-15" for the number 20240315, however it is spelt. See punctuatedDate.
std::optional<std::string> numberAsDate(std::string_view cell);
/// "4x2x2"; empty if `cell` is anything else.
std::vector<int> shapeInCell(std::string_view cell);

/// The columns and units of the public trace whose titles the table has; empty if it is none.
ColumnMap knownLayoutOf(const TableReader& table, const LogLayout& layout);

} // namespace toroscope
