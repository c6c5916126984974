#include "core/machine/names.h"

#include "core/base/phrases.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
    if (machine.groups().empty())
        return firstFew(parts, [&](PartId part) { return partPhrase(machine, part); });
    PartSet unnamed = machine.noParts();
    for (const PartId part : parts)
        unnamed.add(part);
    std::vector<std::string> names;
    for (const PartId part : parts) {
        if (!unnamed.contains(part)) continue;
        std::vector<PartGroup> whole = machine.groupsAround(part);
        std::erase_if(whole, [&](const PartGroup& group) {
            return group.parts.count() == 1 || !unnamed.containsAll(group.parts);
        });
        if (whole.empty()) {
            names.push_back(partPhrase(machine, part));
            unnamed.remove(part);
        } else {
            const auto& [noun, name, members] = whole.back();
            names.push_back(name.starts_with(noun) ? name : fmt::format("{} {}", noun, name));
            unnamed.remove(members);
        }
    }
    return firstFew(names, std::identity{});
}

std::string planeName(int axis, int position) {
    return fmt::format("{}={}", axisName(axis), position);
}

} // namespace toroscope
