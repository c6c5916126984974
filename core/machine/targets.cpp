#include "core/machine/targets.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/machine/grid_targets.h"
#include "core/machine/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

namespace toroscope {
namespace {

/// Names are few and have one spelling, so a target is found by comparing it with them.
std::string spelling(std::string_view target) {
    std::string name;
    for (const char letter : target)
        if (letter != ' ') name += letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    return name;
}

std::optional<LineId> lineStarting(const Machine& machine, std::string_view name) {
    for (int axis = 0; axis < kAxes; ++axis)
        for (const LineId line : machine.lines(axis))
            if (name == lineName(line) || name.starts_with(lineName(line) + ":")) return line;
    return std::nullopt;
}

std::vector<PartId> unitsOfPlane(const Machine& machine, std::string_view name) {
    std::vector<PartId> units;
    for (int axis = 0; axis < kAxes; ++axis)
        for (int position = 0; position < machine.dims()[axis]; ++position)
            if (name == planeName(axis, position))
                for (const LineId line : machine.lines(axis))
                    units.push_back(machine.unitOn(line, position));
    return units;
}

std::optional<PartId> unitNamed(const Machine& machine, std::string_view name) {
    Dims coordinates;
    const char* at = name.data();
    const char* const end = at + name.size();
    for (const int side : machine.dims()) {
        if (!coordinates.empty()) {
            if (at == end || *at != ',') return std::nullopt;
            ++at;
        }
        int coordinate = -1;
        at = std::from_chars(at, end, coordinate).ptr;
        if (coordinate < 0 || coordinate >= side) return std::nullopt;
        coordinates.push_back(coordinate);
    }
    return at == end ? std::optional(machine.unitAt(coordinates)) : std::nullopt;
}

[[noreturn]] void refuseLinks(const Machine& machine, std::string_view target,
                              std::optional<LineId> line) {
    std::string cause = fmt::format(
        "this {} machine has no link {}; name a link as x:0,0:0-1 (axis, the line's other two "
        "coordinates, its two switches lower first), a switch as x:0,0:1, a line as x:0,0 or a "
        "plane as z=0",
        dimsText(machine.dims()), inQuotes(target));
    if (line) {
        std::vector<std::string> names;
        std::ranges::transform(machine.line(line->axis).links, std::back_inserter(names), linkName);
        cause += fmt::format(". Line {} has {}", lineName(*line),
                             names.empty() ? "no links" : fmt::to_string(fmt::join(names, ", ")));
    }
    throw InputError(cause);
}

PartList linksNamedOnGrid(const Machine& machine, std::string_view target) {
    PartList links = gridLinksNamed(machine.grid(), spelling(target));
    if (!links.empty()) return links;
    if (machine.linkCount() == 0) throw InputError("a machine of one node has no links");
    throw InputError(fmt::format(
        "this {} machine has no link {}; name a link by its two neighbouring nodes, as {}, a "
        "router by its node, as {}, or a plane as x=0",
        dimsText(machine.dims()), inQuotes(target),
        partName(machine, machine.grid().linkOf(machine.grid().neighbours(0).front())),
        partName(machine, 0)));
}

} // namespace

PartList linksNamed(const Machine& machine, std::string_view target) {
    if (machine.isGrid()) return linksNamedOnGrid(machine, target);
    if (!machine.isSwitched()) throw InputError("a flat machine has no links; fail a unit instead");
    if (machine.network() == Network::Crossbar)
        throw InputError("a crossbar's links never fail; fail a unit, or choose another network");
    const std::string name = spelling(target);
    PartList links;
    const auto line = lineStarting(machine, name);
    if (line) {
        const auto& cables = machine.line(line->axis).links;
        for (int link = 0; link < std::ssize(cables); ++link) {
            const PartId part = machine.linkPart(*line, link);
            if (name == lineName(*line) || name == partName(machine, part) ||
                name == switchName(*line, cables[link].low) ||
                name == switchName(*line, cables[link].high)) {
                links.add(part);
            }
        }
    }
    for (const PartId unit : unitsOfPlane(machine, name))
        for (int axis = 0; axis < kAxes; ++axis)
            for (const int link : machine.line(axis).linksAt(machine.coordinatesOf(unit)[axis]))
                links.add(machine.linkPart(machine.lineThrough(unit, axis), link));
    if (links.empty()) refuseLinks(machine, target, line);
    return links;
}

PartList unitsNamed(const Machine& machine, std::string_view target) {
    const std::string name = spelling(target);
    PartList units = machine.isGrid() ? gridNodesNamed(machine.grid(), name) : PartList();
    if (const auto unit = unitNamed(machine, name)) units.add(*unit);
    if (machine.isSwitched()) {
        for (const PartId unit : unitsOfPlane(machine, name))
            units.add(unit);
        if (const auto line = lineStarting(machine, name); line && name == lineName(*line))
            for (int position = 0; position < machine.dims()[line->axis]; ++position)
                units.add(machine.unitOn(*line, position));
    }
    if (!units.empty()) return units;
    const std::string_view groups = machine.isSwitched() ? ", a line as x:0,0 or a plane as z=0"
                                    : machine.isGrid()   ? ", or a plane as x=0"
                                                         : "";
    throw InputError(fmt::format("this {0} machine has no {1} {2}; name a {1} from {3} to {4}{5}",
                                 dimsText(machine.dims()), unitNoun(machine), inQuotes(target),
                                 partName(machine, 0), partName(machine, machine.unitCount() - 1),
                                 groups));
}

} // namespace toroscope
