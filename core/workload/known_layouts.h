#pragma once

#include "core/workload/log_layout.h"

namespace toroscope {

/// The columns and units of the public trace whose titles the table has; empty if it is none.
ColumnMap knownLayoutOf(const TableReader& table, const LogLayout& layout);

} // namespace toroscope
