#include "core/machine/grid_targets.h"

#include "core/machine/names.h"

#include <charconv>

namespace toroscope {
namespace {

std::optional<int> coordinateFrom(std::string_view text, int side) {
    int coordinate = -1;
    const char* const stop =
        std::from_chars(text.data(), text.data() + text.size(), coordinate).ptr;
    if (stop != std::to_address(text.end())) return std::nullopt;
    return coordinate >= 0 && coordinate < side ? std::optional(coordinate) : std::nullopt;
}

std::optional<PartId> gridNodeNamed(const Grid& grid, std::string_view name) {
    PartId node = 0;
    for (int axis = 0; axis < grid.axes(); ++axis) {
        const std::size_t comma = name.find(',');
        const auto coordinate = coordinateFrom(name.substr(0, comma), grid.side(axis));
        if (!coordinate || (comma == std::string_view::npos) != (axis + 1 == grid.axes()))
            return std::nullopt;
        node += *coordinate * grid.stride(axis);
        name.remove_prefix(comma + 1);
    }
    return node;
}

} // namespace

PartList gridNodesNamed(const Grid& grid, std::string_view name) {
    PartList nodes;
    if (const auto node = gridNodeNamed(grid, name)) nodes.add(*node);
    for (int axis = 0; axis < grid.axes(); ++axis) {
        if (!name.starts_with(std::string{axisName(axis), '='})) continue;
        const auto position = coordinateFrom(name.substr(2), grid.side(axis));
        for (PartId node = 0; position && node < grid.nodeCount(); ++node)
            if (grid.coordinate(node, axis) == *position) nodes.add(node);
    }
    return nodes;
}

PartList gridLinksNamed(const Grid& grid, std::string_view name) {
    PartSet links(grid.partWords());
    for (const PartId node : gridNodesNamed(grid, name).ids())
        for (const Hop& hop : grid.neighbours(node))
            links.add(grid.linkOf(hop));
    if (const std::size_t dash = name.find('-'); dash != std::string_view::npos) {
        const auto from = gridNodeNamed(grid, name.substr(0, dash));
        const auto to = gridNodeNamed(grid, name.substr(dash + 1));
        for (const Hop& hop : from ? grid.neighbours(*from) : std::vector<Hop>())
            if (hop.to == to) links.add(grid.linkOf(hop));
    }
    return links.firstWords(grid.partWords());
}

} // namespace toroscope
