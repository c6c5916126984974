#include "ui/charts/unit_rows.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace toroscope::plot {

UnitRows::UnitRows(const Machine& machine) : m_count(machine.unitCount()) {
    if (machine.network() == Network::Flat) return;
    std::vector<std::uint64_t> keys(m_count);
    const int bits = std::bit_width(static_cast<unsigned>(std::ranges::max(machine.dims())));
    for (PartId unit = 0; unit < m_count; ++unit) {
        const Dims coordinates = machine.coordinatesOf(unit);
        for (int bit = bits - 1; bit >= 0; --bit)
            for (const int each : std::views::reverse(coordinates))
                keys[unit] = keys[unit] << 1 | (each >> bit & 1);
    }
    m_units.resize(m_count);
    std::iota(m_units.begin(), m_units.end(), 0);
    std::ranges::stable_sort(m_units, {}, [&](PartId unit) { return keys[unit]; });
    m_rows.resize(m_count);
    for (int row = 0; row < m_count; ++row)
        m_rows[m_units[row]] = row;
}

} // namespace toroscope::plot
