#pragma once

#include "core/engine/run_setup.h"

namespace toroscope::plot {

/// An order of a machine's units in which a box of them makes few runs: the machine is halved
/// along z, y and x in turn. By node number, a 4×4×4 job would be sixteen slivers.
/// A machine with groups, such as racks, has them one after another.
class UnitRows {
public:
    UnitRows() = default;
    explicit UnitRows(const RunSetup& setup);

    int count() const { return m_count; }
    int rowOf(PartId unit) const { return m_rows.empty() ? unit : m_rows[unit]; }
    PartId unitIn(int row) const { return m_units.empty() ? row : m_units[row]; }

private:
    int m_count = 1;
    // Both are empty where units keep their own order: on `flat`, and where they are taken by
    // number.
    std::vector<int> m_rows;
    std::vector<PartId> m_units;
};

} // namespace toroscope::plot
