#pragma once

#include "core/workload/job_log.h"
#include "core/workload/log_layout.h"

namespace toroscope {

/// A count from a log, or 0 where it is none that a machine could have.
int slotCountOf(double count);

/// The columns of a table that say how many cores and GPUs a job had, beside its nodes.
class SlotColumns {
public:
    explicit SlotColumns(const LogLayout& layout);

    /// Fills in `cores` and `gpus` from the table's row. A cell that is no count is passed over,
    /// since most runs do not need it.
    void read(const TableReader& table, LogDetail& detail) const;

private:
    // In each, what was given comes before what was asked for.
    std::vector<std::size_t> m_cores;
    std::vector<std::size_t> m_gpus;
};

} // namespace toroscope
