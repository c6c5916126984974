#pragma once

#include "core/base/line_reader.h"
#include "core/workload/column_map.h"
#include "core/workload/job_log.h"

namespace toroscope {

/// Reads what `sacct --json` prints, as a stream. Throws InputError, or Cancelled.
JobLog readSacctJson(LineReader& text, const ColumnMap& map, const std::stop_token& stop);

} // namespace toroscope
