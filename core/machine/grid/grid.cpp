#include "core/machine/grid/grid.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {

Grid::Grid(Dims sides, AxisSet wrapping) : m_sides(std::move(sides)), m_wrapping(wrapping) {
    if (m_sides.empty() || std::ranges::min(m_sides) < 1)
        throw InputError("every side of a machine must be at least 1");
    if (axes() > kMaxGridAxes)
        throw InputError(
            fmt::format("a grid machine has at most {} dimensions, not {}", kMaxGridAxes, axes()));
    m_wrapping &= (1U << axes()) - 1;
    m_strides[0] = 1;
    int shift = 0;
    for (int axis = 0; axis < axes(); ++axis) {
        if (side(axis) > kMaxGridNodes / stride(axis))
            throw InputError(fmt::format("a grid machine has at most {} nodes, and {} has more",
                                         withCommas(kMaxGridNodes), fmt::join(m_sides, "x")));
        m_strides[axis + 1] = stride(axis) * side(axis);
        const int bits = std::bit_width(static_cast<unsigned>(side(axis) - 1));
        m_shifts[axis] = shift;
        m_masks[axis] = (1U << bits) - 1;
        shift += bits;
    }

    std::vector<std::uint32_t> table(nodeCount());
    for (int axis = 0; axis < axes(); ++axis)
        for (PartId node = stride(axis); node < stride(axis + 1); ++node)
            table[node] = table[node - stride(axis)] + (1U << m_shifts[axis]);
    m_table = std::make_shared<const std::vector<std::uint32_t>>(std::move(table));
    m_packed = m_table->data();
}

int Grid::distanceAlong(int axis, int from, int to) const {
    const int apart = std::abs(to - from);
    return wraps(axis) ? std::min(apart, side(axis) - apart) : apart;
}

int Grid::distance(PartId from, PartId to) const {
    int hops = 0;
    for (int axis = 0; axis < axes(); ++axis)
        hops += distanceAlong(axis, coordinate(from, axis), coordinate(to, axis));
    return hops;
}

std::vector<Hop> Grid::neighbours(PartId node) const {
    std::vector<Hop> hops;
    for (int axis = 0; axis < axes(); ++axis)
        for (const bool backward : {false, true})
            if (const auto hop = hopFrom(node, axis, backward)) hops.push_back(*hop);
    return hops;
}

std::vector<PartId> Grid::box(PartId corner, const Dims& extents) const {
    std::vector<PartId> nodes{corner};
    for (int axis = 0; axis < axes(); ++axis) {
        const std::size_t layer = nodes.size();
        const int start = coordinate(corner, axis);
        nodes.resize(layer * extents[axis]);
        for (int at = 1; at < extents[axis]; ++at) {
            const int move = ((start + at) % side(axis) - start) * stride(axis);
            for (std::size_t index = 0; index < layer; ++index)
                nodes[at * layer + index] = nodes[index] + move;
        }
    }
    return nodes;
}

Hop Grid::endsOf(PartId link) const {
    const int perAxis = nodeWords() * 64;
    return hopFrom(link % perAxis, link / perAxis - 1, false).value();
}

Hop Grid::hopOf(DirectedLink link) const {
    const int way = link / nodeCount();
    const Hop forward = hopFrom(link % nodeCount(), way / 2, false).value();
    return way % 2 == 0 ? forward : Hop{forward.to, forward.from, forward.axis, true};
}

std::string nodeName(const Grid& grid, PartId node) {
    std::string name;
    for (int axis = 0; axis < grid.axes(); ++axis)
        name += (axis > 0 ? "," : "") + std::to_string(grid.coordinate(node, axis));
    return name;
}

std::string directedLinkName(const Grid& grid, DirectedLink link) {
    const Hop hop = grid.hopOf(link);
    return nodeName(grid, hop.from) + "-" + nodeName(grid, hop.to);
}

} // namespace toroscope
