#pragma once

#include "core/machine/grid/grid.h"
#include "core/machine/machine.h"

namespace toroscope {

/// A mesh or torus of any number of dimensions, whose jobs hold nodes and share the links.
class GridMachine final : public Machine {
public:
    GridMachine(const MachineKind& kind, const Grid& grid);

    const Grid* grid() const override { return &m_grid; }
    bool sharesLinks() const override { return true; }

    std::string caption() const override;
    std::string_view unitNoun() const override { return "node"; }
    std::string_view switchNoun() const override { return "router"; }
    /// A link is its two nodes, the + way: "3,0-4,0".
    std::string partName(PartId part) const override;
    /// A node "3,0,7,1,2", or the nodes of a plane "z=3".
    PartList unitsNamed(std::string_view target) const override;
    /// A link, its ends in either order; or every link of the routers of the nodes named.
    PartList linksNamed(std::string_view target) const override;
    std::string_view targetForms() const override {
        return "A node or its router 3,0,7, a link 3,0,7-4,0,7 or a plane z=3";
    }
    std::string_view whyNoPositions() const override {
        return "on a grid, give nodes in place of positions";
    }

    PartList cutOffBy(const PartSet& down) const override;
    std::vector<int> hopsAlong(int axis, int from) const override;
    int diameter() const override;
    /// Axis × nodes + the node that the link leaves the + way.
    std::vector<PartId> numberedLinks() const override;

private:
    bool isBuiltLike(const Machine& other) const override { return m_grid == *other.grid(); }
    PartList nodesSpelt(std::string_view name) const;

    Grid m_grid;
};

} // namespace toroscope
