#include "core/machine/names.h"

#include "core/base/phrases.h"

#include <fmt/format.h>

namespace toroscope {

char axisName(int axis) {
    return kAxisNames.at(axis);
}

std::string_view topologyName(Topology topology) {
    if (topology == Topology::Twisted) return "twisted";
    return topology == Topology::Torus ? "torus" : "mesh";
}

std::string dimsText(const Dims& dims, std::string_view separator) {
    return fmt::format("{}", fmt::join(dims, separator));
}

std::string partPhrase(const Machine& machine, PartId part) {
    return fmt::format("{} {}", machine.partNoun(part), machine.partName(part));
}

std::string partNames(const Machine& machine, const std::vector<PartId>& parts) {
    return firstFew(parts, [&](PartId part) { return partPhrase(machine, part); });
}

std::string planeName(int axis, int position) {
    return fmt::format("{}={}", axisName(axis), position);
}

} // namespace toroscope
