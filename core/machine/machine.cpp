#include "core/machine/machine.h"

#include "core/base/input_error.h"
#include "core/machine/names.h"
#include "core/machine/wiring_table.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

int checkedUnitCount(const Dims& dims, bool switched) {
    if (dims.empty() || std::ranges::min(dims) < 1)
        throw InputError("every side of a machine must be at least 1");
    if (switched && (dims.size() > kAxes || std::ranges::max(dims) > kMaxSide)) {
        throw InputError(fmt::format("a switched machine has up to {} sides of 1 to {}, not {}; a "
                                     "grid-mesh or a grid-torus may have more",
                                     kAxes, kMaxSide, dimsText(dims)));
    }
    std::int64_t units = 1;
    for (const int side : dims) {
        units *= side;
        if (units > kMaxFlatUnits)
            throw InputError(fmt::format("a machine has at most {} nodes", kMaxFlatUnits));
    }
    return static_cast<int>(units);
}

std::optional<Grid> gridFor(Network network, const Dims& dims) {
    if (!isGrid(network)) return std::nullopt;
    return Grid(dims, network == Network::GridTorus ? kEveryAxis : 0);
}

} // namespace

Machine::Machine(Network network, Dims dims, const LinkEnds& customLinks, int maxHops)
    : m_grid(gridFor(network, dims)), m_network(network), m_dims(std::move(dims)),
      m_maxHops(maxHops), m_unitCount(checkedUnitCount(m_dims, isSwitched())),
      m_allParts(unitWords()) {
    if (isSwitched()) cable(customLinks);
    if (isGrid()) addGridLinks();
    for (PartId unit = 0; unit < m_unitCount; ++unit)
        m_allParts.add(unit);
}

Machine::Machine(const Grid& grid)
    : m_grid(grid), m_network(grid.isTorus() ? Network::GridTorus : Network::GridMesh),
      m_dims(grid.sides()), m_maxHops(kDefaultMaxHops), m_unitCount(grid.nodeCount()) {
    addGridLinks();
    for (PartId unit = 0; unit < m_unitCount; ++unit)
        m_allParts.add(unit);
}

void Machine::addGridLinks() {
    m_allParts = PartSet(grid().partWords());
    for (int axis = 0; axis < grid().axes(); ++axis) {
        for (PartId node = 0; node < m_unitCount; ++node) {
            const auto hop = grid().hopFrom(node, axis, false);
            if (!hop) continue;
            m_allParts.add(grid().linkOf(*hop));
            ++m_linkCount;
        }
    }
}

void Machine::cable(const LinkEnds& customLinks) {
    m_dims.resize(kAxes, 1);
    int words = unitWords();
    for (int axis = 0; axis < kAxes; ++axis) {
        m_lines[axis] = makeLine(m_network, m_dims[axis], customLinks);
        const auto twin = std::ranges::find(m_lines, m_lines[axis]) - m_lines.begin();
        m_wiring[axis] =
            twin < axis ? m_wiring[twin] : std::make_shared<WiringTable>(m_lines[axis], m_maxHops);
        m_firstLinkWord[axis] = words;
        words += static_cast<int>(m_lines[axis].links.size());
    }
    m_allParts = PartSet(words);
    for (int axis = 0; axis < kAxes; ++axis) {
        for (const LineId each : lines(axis)) {
            for (int link = 0; link < std::ssize(m_lines[axis].links); ++link) {
                m_allParts.add(linkPart(each, link));
                ++m_linkCount;
            }
        }
    }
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

std::vector<LineId> Machine::lines(int axis) const {
    const auto [first, second] = otherAxes(axis);
    std::vector<LineId> all;
    for (int b = 0; b < m_dims[second]; ++b)
        for (int a = 0; a < m_dims[first]; ++a)
            all.push_back({axis, a + kMaxSide * b});
    return all;
}

LineId Machine::lineThrough(PartId unit, int axis) const {
    const Dims at = coordinatesOf(unit);
    const auto [first, second] = otherAxes(axis);
    return {axis, at[first] + kMaxSide * at[second]};
}

PartId Machine::unitOn(LineId line, int position) const {
    std::array<int, kAxes> at{};
    const auto [first, second] = otherAxes(line.axis);
    at[line.axis] = position;
    at[first] = line.index % kMaxSide;
    at[second] = line.index / kMaxSide;
    return at[0] + m_dims[0] * (at[1] + m_dims[1] * at[2]);
}

LinkPlace Machine::placeOfLink(PartId link) const {
    const int word = link / 64;
    int axis = kAxes - 1;
    while (word < m_firstLinkWord[axis])
        --axis;
    return {{axis, link % 64}, word - m_firstLinkWord[axis]};
}

} // namespace toroscope
