#pragma once

#include "core/machine/grid/grid.h"

#include <map>

namespace toroscope {

/// Up to this many nodes, a message that would meet a failed link takes a shortest working path
/// from end to end. On a larger machine that is too many searches: it keeps to its usual route, and
/// goes round each failed link by a shortest working path between the link's ends.
inline constexpr int kMostNodesRoutedEndToEnd = 1024;

/// The nodes outside the largest connected part; of equal parts, that of the lowest node is kept.
/// Only the links in `down` count, since a failed node's router keeps forwarding.
PartList cutOffNodes(const Grid& grid, const PartSet& down);

/// The working links whose loss would split a connected part in two.
std::vector<PartId> bridges(const Grid& grid, const PartSet& down);

/// How messages travel while some links are down. Immutable.
class Routes {
public:
    Routes(Grid grid, const PartSet& down);

    const Grid& grid() const { return m_grid; }
    bool works(const Hop& hop) const { return !m_down.contains(m_grid.linkOf(hop)); }
    const PartSet& down() const { return m_down; }
    const PartList& cutOff() const { return m_cutOff; }
    bool endToEnd() const { return m_grid.nodeCount() <= kMostNodesRoutedEndToEnd; }
    /// The directed links that no message takes, each with the path that replaces it unless
    /// routing is end to end.
    const std::map<DirectedLink, std::vector<Hop>>& detours() const { return m_detours; }

    /// Empty if either node is cut off.
    std::optional<std::vector<Hop>> between(PartId from, PartId to) const;

private:
    void planDetours();

    Grid m_grid;
    PartSet m_down;
    PartList m_cutOff;
    std::map<DirectedLink, std::vector<Hop>> m_detours;
};

using RoutesPtr = std::shared_ptr<const Routes>;

} // namespace toroscope
