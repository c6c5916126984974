#include "core/machine/switched/switched_machine.h"

#include "core/base/input_error.h"
#include "core/machine/names.h"
#include "core/machine/switched/free_space.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace toroscope {
namespace {

Dims threeSides(Dims dims) {
    if (dims.empty()) return dims;
    if (dims.size() > kAxes || std::ranges::max(dims) > kMaxSide) {
        throw InputError(fmt::format("a switched machine has up to {} sides of 1 to {}, not {}; a "
                                     "grid-mesh or a grid-torus may have more",
                                     kAxes, kMaxSide, dimsText(dims)));
    }
    dims.resize(kAxes, 1);
    return dims;
}

} // namespace

std::optional<Cabling> cablingNamed(std::string_view network) {
    const auto name = std::ranges::find(kCablingNames, network);
    if (name == kCablingNames.end()) return std::nullopt;
    return static_cast<Cabling>(name - kCablingNames.begin());
}

SwitchedMachine::SwitchedMachine(const MachineKind& kind, Cabling cabling, Dims dims,
                                 const LinkEnds& customLinks, const WiringRules& rules)
    : Machine(kind, kCablingNames.at(static_cast<int>(cabling)), threeSides(std::move(dims))),
      m_lines(cabling, this->dims(), customLinks, rules), m_linkNames(m_lines.partWords() * 64) {
    const std::vector<PartId> links = numberedLinks();
    addLinks(m_lines.partWords(), links);
    for (const PartId part : links) {
        const auto [line, link] = m_lines.placeOfLink(part);
        m_linkNames[part] = lineName(line) + ":" + linkName(m_lines.line(line.axis).links[link]);
    }
}

std::string SwitchedMachine::caption() const {
    return dimsText(dims(), "×") +
           (m_lines.cabling() == Cabling::Custom ? ", custom links" : " " + std::string(network()));
}

std::string SwitchedMachine::partName(PartId part) const {
    return isUnit(part) ? Machine::partName(part) : m_linkNames[part];
}

std::optional<std::string> SwitchedMachine::whyNever(Topology topology) const {
    if (m_lines.cabling() != Cabling::Mesh || topology != Topology::Torus) return std::nullopt;
    return "asks for a torus, which a mesh network cannot wire";
}

std::optional<std::string> SwitchedMachine::flawIn(const HandPlace& place) const {
    for (int axis = 0; axis < kAxes; ++axis)
        for (const int position : std::get<Orders>(place)[axis])
            if (position >= dims()[axis])
                return fmt::format("position {} is outside the machine, where {} runs from 0 to {}",
                                   position, axisName(axis), dims()[axis] - 1);
    return std::nullopt;
}

std::optional<Placement> SwitchedMachine::placeAt(const PartSet& available, const HandPlace& place,
                                                  Topology topology) const {
    return FreeSpace(*this, available, topology).placeIn(std::get<Orders>(place));
}

nlohmann::ordered_json SwitchedMachine::placementJson(const Placement& placement) const {
    nlohmann::ordered_json json{{"topology", topologyName(placement.topology)},
                                {"shape", dimsText(placement.sides())}};
    for (const Order& order : placement.order) {
        std::vector<int> positions(order.begin(), order.end());
        json["order"].push_back(positions);
        std::ranges::sort(positions);
        json["positions"].push_back(positions);
    }
    json["links"] = nlohmann::ordered_json::array();
    for (const PartId link : placement.links())
        json["links"].push_back(m_linkNames[link]);
    return json;
}

std::string SwitchedMachine::placementKeys(const Placement& placement) const {
    std::string links;
    for (const PartId link : placement.links())
        links.append(links.empty() ? "\"" : ",\"").append(m_linkNames[link]) += '"';
    const Orders& order = placement.order;
    return fmt::format(R"("topology":"{}","order":[[{}],[{}],[{}]],"links":[{}])",
                       topologyName(placement.topology), fmt::join(order[0], ","),
                       fmt::join(order[1], ","), fmt::join(order[2], ","), links);
}

std::vector<int> SwitchedMachine::hopsAlong(int axis, int from) const {
    std::vector<int> hops(dims()[axis], -1);
    hops[from] = 0;
    std::vector<int> reached{from};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const int at = reached[next];
        for (const LineLink& link : m_lines.line(axis).links) {
            if (!link.touches(at) || hops[link.otherEnd(at)] >= 0) continue;
            hops[link.otherEnd(at)] = hops[at] + 1;
            reached.push_back(link.otherEnd(at));
        }
    }
    return hops;
}

std::vector<PartId> SwitchedMachine::numberedLinks() const {
    std::vector<PartId> links;
    for (int axis = 0; axis < kAxes; ++axis)
        for (const LineId line : m_lines.along(axis))
            for (int link = 0; link < std::ssize(m_lines.line(axis).links); ++link)
                links.push_back(m_lines.linkPart(line, link));
    return links;
}

} // namespace toroscope
