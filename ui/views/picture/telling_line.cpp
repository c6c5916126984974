#include "ui/views/picture/telling_line.h"

#include <algorithm>
#include <tuple>

namespace toroscope {
namespace {

bool liesOnLine(const Machine& machine, PartId part, LineId line) {
    return line == (machine.isUnit(part) ? machine.lines()->lineThrough(part, line.axis)
                                         : machine.lines()->placeOfLink(part).line);
}

auto interestOf(const Subject& subject, const Placement* placement, LineId line) {
    const Machine& machine = subject.machine();
    const Line& cabling = machine.lines()->line(line.axis);
    const bool blocked = std::ranges::any_of(subject.marks().blockingParts, [&](PartId part) {
        return liesOnLine(machine, part, line);
    });
    const bool broken = placement && isBrokenOn(subject, *placement, line);
    const auto connections =
        placement ? connectionsOn(machine, *placement, line) : std::vector<Connection>();
    return std::tuple(broken, blocked, std::ranges::any_of(connections, &Connection::passesThrough),
                      connections.size(), placement ? placement->order[line.axis].size() : 0,
                      cabling.length > 1, line.axis == subject.selectedLine().axis);
}

LineId bestLineOf(const Subject& subject, const Placement* placement,
                  const std::vector<LineId>& lines) {
    if (lines.empty()) return subject.selectedLine();
    return std::ranges::max(lines, {},
                            [&](LineId line) { return interestOf(subject, placement, line); });
}

} // namespace

bool runsThrough(LineId line, const Placement& placement) {
    const auto lines = linesOf(placement, line.axis);
    return std::ranges::find(lines, line) != lines.end();
}

bool isBrokenOn(const Subject& subject, const Placement& placement, LineId line) {
    return std::ranges::any_of(subject.snapshot().outages, [&](const auto& outage) {
        const PartId part = outage.first;
        return subject.isDown(part) && placement.parts.contains(part) &&
               liesOnLine(subject.machine(), part, line);
    });
}

LineId mostTellingLine(const Subject& subject, const Placement& placement) {
    std::vector<LineId> lines;
    for (int axis = 0; axis < kAxes; ++axis)
        std::ranges::copy(linesOf(placement, axis), std::back_inserter(lines));
    return bestLineOf(subject, &placement, lines);
}

LineId mostTellingLineThrough(const Subject& subject, PartId part) {
    const Machine& machine = subject.machine();
    if (!machine.isUnit(part)) return machine.lines()->placeOfLink(part).line;
    const RunningJob* holder = subject.holderOf(part);
    return bestLineOf(subject, holder ? holder->placement.get() : nullptr,
                      {machine.lines()->lineThrough(part, 0), machine.lines()->lineThrough(part, 1),
                       machine.lines()->lineThrough(part, 2)});
}

} // namespace toroscope
