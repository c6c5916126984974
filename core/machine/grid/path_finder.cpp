#include "core/machine/grid/path_finder.h"

#include <algorithm>

namespace toroscope {

PathFinder::PathFinder(const Grid& grid, const PartSet& down)
    : m_grid(grid), m_down(down), m_hops(grid.nodeCount(), -1), m_arrivals(grid.nodeCount()) {}

void PathFinder::search(PartId source, std::optional<PartId> goal) {
    for (const PartId node : m_reached)
        m_hops[node] = -1;
    m_reached.clear();
    const auto leftFrom = [&](PartId node) { return goal ? m_grid.distance(node, *goal) : 0; };
    const int least = leftFrom(source);
    std::size_t levels = 0;
    const auto open = [&](PartId node, int hops) {
        if (!reaches(node)) m_reached.push_back(node);
        m_hops[node] = hops;
        const auto level = static_cast<std::size_t>(hops + leftFrom(node) - least);
        for (; levels <= level; ++levels) {
            if (levels == m_open.size()) m_open.emplace_back();
            m_open[levels].clear();
        }
        m_open[level].push_back(node);
    };

    open(source, 0);
    for (std::size_t level = 0; level < levels; ++level) {
        while (!m_open[level].empty()) {
            const PartId node = m_open[level].back();
            m_open[level].pop_back();
            if (node == goal) return;
            for (int way = 0; way < 2 * m_grid.axes(); ++way) {
                const auto hop = m_grid.hopFrom(node, way / 2, way % 2 == 1);
                if (!hop || (reaches(hop->to) && m_hops[hop->to] <= m_hops[node] + 1) ||
                    m_down.contains(m_grid.linkOf(*hop))) {
                    continue;
                }
                m_arrivals[hop->to] = *hop;
                open(hop->to, m_hops[node] + 1);
            }
        }
    }
}

std::vector<Hop> PathFinder::pathTo(PartId node) const {
    std::vector<Hop> path;
    forEachHopBackFrom(node, [&](const Hop& hop) { path.push_back(hop); });
    std::ranges::reverse(path);
    return path;
}

} // namespace toroscope
