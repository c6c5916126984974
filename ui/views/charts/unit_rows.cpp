#include "ui/views/charts/unit_rows.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace toroscope::plot {

UnitRows::UnitRows(const RunSetup& setup) : m_count(setup.machine->unitCount()) {
    const Machine& machine = *setup.machine;
    const AllocatorContext& context = setup.allocatorContext;
    const bool takenByNumber = setup.allocatorName == "paging" && context.pageSize == 0 &&
                               context.pageOrder <= PageOrder::Snake;
    if (!machine.hasTopology() || takenByNumber) return;
    std::vector<std::uint64_t> keys(m_count);
    const int bits = std::bit_width(static_cast<unsigned>(std::ranges::max(machine.dims())));
    for (PartId unit = 0; unit < m_count; ++unit) {
        const Dims coordinates = machine.coordinatesOf(unit);
        for (int bit = bits - 1; bit >= 0; --bit)
            for (auto axis = coordinates.size(); axis-- > 0;)
                if ((machine.dims()[axis] - 1) >> bit != 0)
                    keys[unit] = keys[unit] << 1 | (coordinates[axis] >> bit & 1);
    }
    for (std::uint64_t index = 0; const PartGroup& group : machine.groups()) {
        for (const PartId unit : group.parts.ids())
            keys[unit] = index;
        ++index;
    }
    m_units.resize(m_count);
    std::iota(m_units.begin(), m_units.end(), 0);
    std::ranges::stable_sort(m_units, {}, [&](PartId unit) { return keys[unit]; });
    m_rows.resize(m_count);
    for (int row = 0; row < m_count; ++row)
        m_rows[m_units[row]] = row;
}

} // namespace toroscope::plot
