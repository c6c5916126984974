#pragma once

#include "core/base/line_reader.h"
#include "core/workload/column_map.h"
#include "core/workload/job_log.h"

namespace toroscope {

bool isJobcompLine(std::string_view line);
/// Reads the job completion log that Slurm's jobcomp/filetxt writes. Throws InputError, or
/// Cancelled.
JobLog readJobcomp(LineReader& text, const ColumnMap& map, const std::stop_token& stop);

} // namespace toroscope
