#pragma once

#include "core/machine/grid/grid.h"

namespace toroscope {

/// Finds shortest paths over working links, and keeps its buffers from one search to the next.
class PathFinder {
public:
    /// Both must outlive this.
    PathFinder(const Grid& grid, const PartSet& down);

    /// Finds the way to every node that can be reached or, much sooner, to `goal` alone (A*).
    void search(PartId source, std::optional<PartId> goal = std::nullopt);
    /// After a search with no goal: the source's connected part.
    const std::vector<PartId>& reached() const { return m_reached; }
    bool reaches(PartId node) const { return m_hops[node] >= 0; }
    /// `node` must have been reached.
    std::vector<Hop> pathTo(PartId node) const;

    /// Calls `visit` with the hops of that path, last first.
    template <typename Visit>
    void forEachHopBackFrom(PartId node, Visit&& visit) const {
        for (; m_hops[node] > 0; node = m_arrivals[node].from)
            visit(m_arrivals[node]);
    }

private:
    const Grid& m_grid;
    const PartSet& m_down;
    std::vector<int> m_hops; ///< by node; −1 if not reached
    std::vector<Hop> m_arrivals;
    std::vector<PartId> m_reached;
    /// By how much longer than the distance a path through the node must be.
    std::vector<std::vector<PartId>> m_open;
};

} // namespace toroscope
