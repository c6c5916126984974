#include "core/machine/names.h"

#include "core/base/phrases.h"

#include <fmt/format.h>

namespace toroscope {

char axisName(int axis) {
    return kAxisNames.at(axis);
}

std::string_view topologyName(Topology topology) {
    return topology == Topology::Torus ? "torus" : "mesh";
}

std::string dimsText(const Dims& dims, std::string_view separator) {
    return fmt::format("{}", fmt::join(dims, separator));
}

std::string partName(const Machine& machine, PartId part) {
    if (machine.isUnit(part)) return dimsText(machine.coordinatesOf(part), ",");
    if (machine.isGrid())
        return directedLinkName(machine.grid(),
                                machine.grid().directed(machine.grid().endsOf(part)));
    const auto [line, link] = machine.placeOfLink(part);
    return lineName(line) + ":" + linkName(machine.line(line.axis).links[link]);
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

std::string_view unitNoun(const Machine& machine) {
    return machine.isGrid() ? "node" : "unit";
}

std::string partPhrase(const Machine& machine, PartId part) {
    return fmt::format("{} {}", machine.isUnit(part) ? unitNoun(machine) : "link",
                       partName(machine, part));
}

std::string partNames(const Machine& machine, const std::vector<PartId>& parts) {
    return firstFew(parts, [&](PartId part) { return partPhrase(machine, part); });
}

std::string lineName(LineId line) {
    return fmt::format("{}:{},{}", axisName(line.axis), line.index % kMaxSide,
                       line.index / kMaxSide);
}

std::string switchName(LineId line, int position) {
    return fmt::format("{}:{}", lineName(line), position);
}

std::string planeName(int axis, int position) {
    return fmt::format("{}={}", axisName(axis), position);
}

std::string linkName(const LineLink& link) {
    auto name = fmt::format("{}-{}", link.low, link.high);
    if (link.copy > 0) name += static_cast<char>('a' + link.copy);
    return name;
}

} // namespace toroscope
