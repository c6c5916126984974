#pragma once

#include "core/workload/log_layout.h"

// Which column of a table is what, by its title and by what it holds.

namespace toroscope {

/// "Run time (min)", "run_min" and "runMinutes" are each a name and a unit.
struct SplitTitle {
    std::string key;
    std::string keyWithoutUnit;
    std::optional<double> unit;

    explicit SplitTitle(std::string_view title);
};

bool hasTitleFor(const LogFieldEntry& entry, const std::vector<SplitTitle>& titles);
/// Such as "NCPUS", "num_cores_alloc" or "gpu_num".
bool countsPartsOfNodes(std::string_view title);
/// Submit, start or end.
bool isMomentField(LogField field);

/// Finds columns for the fields that `map` leaves open. Returns a cause if two would do for one.
std::string guessOtherColumns(const TableReader& table, const ColumnMap& map, LogLayout& layout);

} // namespace toroscope
