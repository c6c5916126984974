#include "ui/views/grid/link_loads.h"

#include <algorithm>
#include <cmath>

namespace toroscope {

LinkLoads::LinkLoads(std::shared_ptr<const LinkTraffic> traffic, double leastTop)
    : m_traffic(std::move(traffic)), m_flit(1.0 / loadOfOneFlit(m_traffic->routes->grid())),
      m_top(roundedUpForScale(std::max(busiestLoad(*m_traffic), leastTop))),
      m_sharesScale(leastTop > 0) {
    const Grid& grid = m_traffic->routes->grid();
    m_around.resize(grid.nodeCount());
    for (int axis = 0; axis < grid.axes(); ++axis) {
        const Load* ahead = m_traffic->totals.data() + grid.directed(0, axis, false);
        const Load* back = m_traffic->totals.data() + grid.directed(0, axis, true);
        const int stride = grid.stride(axis);
        const int span = grid.stride(axis + 1);
        const auto raise = [&](PartId first, PartId firstLink, int count) {
            for (int index = 0; index < count; ++index) {
                const Load busier = std::max(ahead[firstLink + index], back[firstLink + index]);
                m_around[first + index] = std::max(m_around[first + index], busier);
            }
        };
        // Links that do not exist carry nothing, so a mesh needs no case of its own.
        raise(0, 0, grid.nodeCount());
        for (PartId first = 0; first < grid.nodeCount(); first += span) {
            raise(first + stride, first, span - stride);
            raise(first, first + span - stride, stride);
        }
    }
}

double LinkLoads::on(const Hop& hop) const {
    const Grid& grid = m_traffic->routes->grid();
    return std::max(m_traffic->loadOn(grid.directed(hop)),
                    m_traffic->loadOn(grid.directed({hop.to, hop.from, hop.axis, !hop.backward})));
}

double busiestLoad(const LinkTraffic& traffic) {
    return 1.0 * std::ranges::max(traffic.totals) / loadOfOneFlit(traffic.routes->grid());
}

double roundedUpForScale(double value) {
    if (value <= 0) return 1;
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0})
        if (step * power * 1.001 >= value) return step * power;
    return 10 * power;
}

QString loadText(double flits) {
    return flits < 100 ? QString::number(flits, 'g', 3) : QString::number(qRound(flits));
}

} // namespace toroscope
