#pragma once

#include "core/base/line_reader.h"
#include "core/workload/column_map.h"
#include "core/workload/job_log.h"

namespace toroscope {

bool isPbsLine(std::string_view line);
/// Reads an accounting log of PBS or Torque. Throws InputError, or Cancelled.
JobLog readPbs(LineReader& text, const ColumnMap& map, const std::stop_token& stop);

} // namespace toroscope
