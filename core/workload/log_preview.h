#pragma once

#include "core/workload/log_file.h"

namespace toroscope {

/// The top of a file of jobs, which is quick to read whatever the file's size.
struct LogPreview {
    LogLayout layout;
    std::vector<TableRow> rows; ///< the first that hold jobs; none unless it is a table
    /// It is no table, and the layout's titles are the keys that its sizes may come from.
    bool choosesOnlySize = false;
};

/// What reading all of it would give.
struct LogCensus {
    int usable = 0;
    std::map<std::string, int> skipped; ///< by reason
    std::vector<LogRecord> firstJobs;
    std::vector<LogDetail> firstDetails; ///< one for each of those
    Time lastSubmit{};
    double largest = 0;
    std::optional<std::chrono::sys_days> calendarOrigin;
    std::vector<std::string> warnings;
    std::string columns; ///< as JobLog's
};

inline constexpr std::size_t kPreviewRows = 50;

/// Both throw InputError, or Cancelled.
LogPreview previewLog(const std::filesystem::path& path, const ColumnMap& map);
LogCensus countLog(const std::filesystem::path& path, const ColumnMap& map,
                   const std::stop_token& stop = {});

/// Whether the file is jobs in another form than SWF, which deserve a look before they are run.
bool wantsImporting(const std::filesystem::path& path);

} // namespace toroscope
