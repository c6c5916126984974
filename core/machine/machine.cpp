#include "core/machine/machine.h"

#include "core/base/input_error.h"
#include "core/base/number_ranges.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/machine/slots.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace toroscope {
namespace {

int checkedUnitCount(const Dims& dims) {
    if (dims.empty() || std::ranges::min(dims) < 1)
        throw InputError("every side of a machine must be at least 1");
    std::int64_t units = 1;
    for (const int side : dims) {
        units *= side;
        if (units > kMaxUnits)
            throw InputError(fmt::format("a machine has at most {} nodes", kMaxUnits));
    }
    return static_cast<int>(units);
}

} // namespace

Machine::Machine(const MachineKind& kind, std::string_view network, Dims dims, int unitsPerHost)
    : m_kind(&kind), m_network(network), m_dims(std::move(dims)),
      m_unitCount(checkedUnitCount(m_dims)), m_unitsPerHost(unitsPerHost) {
    addLinks(unitWords(), {});
}

void Machine::addLinks(int partWords, const std::vector<PartId>& links) {
    m_allParts = PartSet(partWords);
    for (PartId unit = 0; unit < m_unitCount; ++unit)
        m_allParts.add(unit);
    for (const PartId link : links)
        if (link >= 0) m_allParts.add(link);
    m_linkCount = m_allParts.countInWords(partWords) - m_unitCount;
}

PartId Machine::unitAt(const Dims& coordinates) const {
    PartId unit = 0;
    for (auto axis = m_dims.size(); axis-- > 0;)
        unit = unit * m_dims[axis] + coordinates[axis];
    return unit;
}

Dims Machine::coordinatesOf(PartId unit) const {
    Dims coordinates;
    coordinates.reserve(m_dims.size());
    for (const int side : m_dims) {
        coordinates.push_back(unit % side);
        unit /= side;
    }
    return coordinates;
}

PartList Machine::unitsOfHost(int host) const {
    PartList units;
    for (int unit = 0; unit < m_unitsPerHost; ++unit)
        units.add(host * m_unitsPerHost + unit);
    return units;
}

int Machine::spanOf(const Placement& placement) const {
    return static_cast<int>(std::ranges::count_if(
        groups(), [&](const PartGroup& group) { return group.parts.intersects(placement.parts); }));
}

std::vector<PartGroup> Machine::groupsAround(PartId part) const {
    for (const PartGroup& group : groups())
        if (group.parts.contains(part)) return {group};
    return {};
}

nlohmann::ordered_json Machine::layoutJson() const {
    return nullptr;
}

RequestOrRefusal Machine::requestFor(const Need& need) const {
    return slotsFor(*this, need);
}

std::string Machine::partName(PartId part) const {
    return dimsText(coordinatesOf(part), ",");
}

std::string Machine::spellingOf(std::string_view target) {
    std::string name = lowerCase(target);
    std::erase(name, ' ');
    return name;
}

PartList Machine::unitSpelt(std::string_view name) const {
    Dims coordinates;
    const char* at = name.data();
    const char* const end = at + name.size();
    for (const int side : m_dims) {
        if (!coordinates.empty()) {
            if (at == end || *at != ',') return {};
            ++at;
        }
        int coordinate = -1;
        at = std::from_chars(at, end, coordinate).ptr;
        if (coordinate < 0 || coordinate >= side) return {};
        coordinates.push_back(coordinate);
    }
    PartList unit;
    if (at == end) unit.add(unitAt(coordinates));
    return unit;
}

PartList Machine::requireUnits(PartList units, std::string_view target,
                               std::string_view groups) const {
    if (!units.empty()) return units;
    throw InputError(fmt::format("this {0} machine has no {1} {2}; name a {1} from {3} to {4}{5}",
                                 dimsText(m_dims), unitNoun(), inQuotes(target), partName(0),
                                 partName(m_unitCount - 1), groups));
}

PartList Machine::unitsNamed(std::string_view target) const {
    return requireUnits(unitSpelt(spellingOf(target)), target, "");
}

PartList Machine::linksNamed(std::string_view /*target*/) const {
    throw InputError(fmt::format("a {} machine has no links; fail a unit instead", m_network));
}

bool Machine::takes(const HandPlace& place) const {
    return std::holds_alternative<std::vector<PartId>>(place);
}

std::optional<std::string> Machine::flawIn(const HandPlace& place) const {
    PartSet named(unitWords());
    for (const PartId node : std::get<std::vector<PartId>>(place)) {
        if (node < 0 || node >= m_unitCount)
            return fmt::format("node {} is outside the machine, whose nodes run from 0 to {}", node,
                               m_unitCount - 1);
        if (named.contains(node)) return fmt::format("node {} is named twice", node);
        named.add(node);
    }
    return std::nullopt;
}

std::optional<Placement> Machine::placeAt(const PartSet& available, const HandPlace& place,
                                          Topology /*topology*/) const {
    const auto& nodes = std::get<std::vector<PartId>>(place);
    PartSet held(unitWords());
    for (const PartId node : nodes) {
        if (!available.contains(node)) return std::nullopt;
        held.add(node);
    }
    Placement placement{held.firstWords(unitWords()), static_cast<int>(nodes.size())};
    if (!std::ranges::is_sorted(nodes))
        placement.rankOrder = std::make_shared<const RankOrder>(
            [nodes](std::vector<PartId>& ranks) { ranks = nodes; });
    return placement;
}

std::optional<Placement> Machine::placeJobAt(const PartSet& available, const HandPlace& place,
                                             const Request& request, int size) const {
    auto placement = placeAt(available, place, request.topology);
    if (!placement || whyWrongShare(*this, *placement, request)) return std::nullopt;
    // Whoever lists nodes need not round the job's size up as the allocator does.
    const bool serves = wiresJobs()
                            ? std::ranges::is_permutation(placement->sides(), request.shape)
                            : placement->unitCount >= size && placement->unitCount <= request.units;
    return serves ? placement : std::nullopt;
}

std::string Machine::placeText(const Placement& placement) const {
    return someRanges("node", placement.units());
}

nlohmann::ordered_json Machine::placementJson(const Placement& placement) const {
    return {{"nodes", placement.ranks()}};
}

std::string Machine::placementKeys(const Placement& placement) const {
    return fmt::format(R"("nodes":[{}])", fmt::join(placement.ranks(), ","));
}

std::vector<int> Machine::hopsAlong(int /*axis*/, int /*from*/) const {
    throw InputError(fmt::format("a {} machine has no links", m_network));
}

int Machine::diameter() const {
    int sum = 0;
    for (int axis = 0; axis < std::ssize(m_dims); ++axis) {
        int longest = 0;
        for (int from = 0; from < m_dims[axis]; ++from)
            longest = std::max(longest, std::ranges::max(hopsAlong(axis, from)));
        sum += longest;
    }
    return sum;
}

std::vector<PartId> Machine::numberedLinks() const {
    std::vector<PartId> links = m_allParts.ids();
    links.erase(links.begin(), links.begin() + m_unitCount);
    return links;
}

} // namespace toroscope
