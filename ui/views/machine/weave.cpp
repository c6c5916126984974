#include "ui/views/machine/weave.h"

#include "core/machine/grid/grid.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

/// The link of a line from one place in its ring to the next, or −1.
int ringLink(const Line& line, int index) {
    const auto [low, high] = std::minmax({line.ring[index], line.ring[(index + 1) % line.length]});
    // A ring of two needs a second link to come back by.
    const LineLink wanted{low, high, line.length == 2 ? index : 0};
    const auto found = std::ranges::find(line.links, wanted);
    return found == line.links.end() ? -1 : static_cast<int>(found - line.links.begin());
}

} // namespace

Weave Weave::ofJob(const Machine& machine, const RunningJob& job) {
    Weave weave(machine);
    weave.m_job = &job;
    for (int axis = 0; axis < kAxes; ++axis) {
        const Order& order = job.placement->order[axis];
        weave.m_order[axis].assign(order.begin(), order.end());
        weave.m_wraps[axis] = job.placement->topology == Topology::Torus && order.size() > 1;
    }
    return weave;
}

std::optional<Weave> Weave::ofMachine(const Machine& machine) {
    const Dims& dims = machine.dims();
    if (!(machine.lines() || machine.grid()) || machine.linkCount() == 0 || dims.size() > 3)
        return std::nullopt;
    const Lattice lattice(machine, {}, 0);
    Weave weave(machine);
    for (int axis = 0; axis < std::ssize(dims); ++axis) {
        if (lattice.isTiled() || lattice.side(axis) != dims[axis]) return std::nullopt;
        std::vector<int>& order = weave.m_order[axis];
        if (const Lines* lines = machine.lines()) {
            const Line& line = lines->line(axis);
            order.assign(line.ring.begin(), line.ring.end());
            weave.m_wraps[axis] = line.length > 1 && ringLink(line, line.length - 1) >= 0;
        } else {
            order.resize(dims[axis]);
            std::iota(order.begin(), order.end(), 0);
            weave.m_wraps[axis] = machine.grid()->wraps(axis);
        }
    }
    return weave;
}

int Weave::dimensions() const {
    return static_cast<int>(
        std::ranges::count_if(m_order, [](const auto& order) { return order.size() > 1; }));
}

PartId Weave::unitAt(const Cell& cell) const {
    const Dims& dims = m_machine->dims();
    PartId unit = 0;
    for (auto axis = dims.size(); axis-- > 0;)
        unit = unit * dims[axis] + m_order[axis][cell[axis]];
    return unit;
}

std::optional<Weave::Cell> Weave::cellOf(PartId unit) const {
    const Dims coordinates = m_machine->coordinatesOf(unit);
    Cell cell{};
    for (int axis = 0; axis < std::ssize(coordinates); ++axis) {
        cell[axis] = static_cast<int>(std::ranges::find(m_order[axis], coordinates[axis]) -
                                      m_order[axis].begin());
        if (cell[axis] == side(axis)) return std::nullopt;
    }
    return cell;
}

std::array<Vec3, 2> Weave::boundsIn(const Lattice& lattice) const {
    std::array<std::vector<int>, 3> positions = m_order;
    for (const PartId link : m_job ? m_job->placement->links() : std::vector<PartId>()) {
        const auto [line, index] = m_machine->lines()->placeOfLink(link);
        const LineLink& ends = m_machine->lines()->line(line.axis).links[index];
        positions[line.axis].insert(positions[line.axis].end(), {ends.low, ends.high});
    }
    std::array<Vec3, 2> bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const auto coordinate = [&](int position) { return lattice.coordinate(axis, position); };
        const auto [low, high] = std::ranges::minmax(positions[axis], {}, coordinate);
        bounds[0][axis] = coordinate(low);
        bounds[1][axis] = coordinate(high);
    }
    return bounds;
}

std::vector<Strand> Weave::strands(int axis, Cell cell) const {
    const Lines* lines = m_machine->lines();
    const LineId line = lines ? lines->lineThrough(unitAt(cell), axis) : LineId();
    if (m_job) return strandsOn(*m_machine, *m_job->placement, line);
    std::vector<Strand> strands(side(axis) - (wraps(axis) ? 0 : 1));
    for (cell[axis] = 0; cell[axis] < std::ssize(strands); ++cell[axis]) {
        const int from = m_order[axis][cell[axis]];
        const int to = m_order[axis][(cell[axis] + 1) % side(axis)];
        if (const Grid* grid = m_machine->grid())
            strands[cell[axis]] = {
                {grid->linkOf(*grid->hopFrom(unitAt(cell), axis, false)), from, to}};
        else if (const int link = ringLink(lines->line(axis), cell[axis]); link >= 0)
            strands[cell[axis]] = {{lines->linkPart(line, link), from, to}};
    }
    return strands;
}

} // namespace toroscope
