#pragma once

#include "core/base/line_reader.h"
#include "core/workload/column_map.h"
#include "core/workload/job_log.h"
#include "core/workload/log_layout.h"

#include <filesystem>
#include <stop_token>

namespace toroscope {

// One for each format, among which readLog chooses.

inline constexpr std::size_t kSwfFields = 18;

/// Reads the Standard Workload Format, plain or gzip. Throws InputError, or Cancelled.
JobLog readSwf(const std::filesystem::path& path, const std::stop_token& stop = {});
JobLog readSwf(LineReader& reader);

/// Reads a Batsim workload, as a stream. Throws InputError, or Cancelled.
JobLog readBatsimJson(LineReader& text);

/// Reads what `sacct --json` prints, as a stream. Throws InputError, or Cancelled.
JobLog readSacctJson(LineReader& text, const ColumnMap& map, const std::stop_token& stop);

bool isJobcompLine(std::string_view line);
/// Reads the job completion log that Slurm's jobcomp/filetxt writes. Throws InputError, or
/// Cancelled.
JobLog readJobcomp(LineReader& text, const ColumnMap& map, const std::stop_token& stop);

bool isPbsLine(std::string_view line);
/// Reads an accounting log of PBS or Torque. Throws InputError, or Cancelled.
JobLog readPbs(LineReader& text, const ColumnMap& map, const std::stop_token& stop);

/// The jobs in sacct's output, Batsim's CSV or any other table. Throws InputError, or Cancelled.
JobLog readJobRows(TableReader& table, const LogLayout& layout, const ColumnMap& map,
                   const std::stop_token& stop);

} // namespace toroscope
