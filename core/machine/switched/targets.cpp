#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/machine/switched/switched_machine.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {
namespace {

std::optional<LineId> lineStarting(const Machine& machine, std::string_view name) {
    for (int axis = 0; axis < kAxes; ++axis)
        for (const LineId line : machine.lines()->along(axis))
            if (name == lineName(line) || name.starts_with(lineName(line) + ":")) return line;
    return std::nullopt;
}

std::vector<PartId> unitsOfPlane(const Machine& machine, std::string_view name) {
    std::vector<PartId> units;
    for (int axis = 0; axis < kAxes; ++axis)
        for (int position = 0; position < machine.dims()[axis]; ++position)
            if (name == planeName(axis, position))
                for (const LineId line : machine.lines()->along(axis))
                    units.push_back(machine.lines()->unitOn(line, position));
    return units;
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
        std::ranges::transform(machine.lines()->line(line->axis).links, std::back_inserter(names),
                               linkName);
        cause += fmt::format(". Line {} has {}", lineName(*line),
                             names.empty() ? "no links" : fmt::to_string(fmt::join(names, ", ")));
    }
    throw InputError(cause);
}

} // namespace

PartList SwitchedMachine::linksNamed(std::string_view target) const {
    if (m_lines.cabling() == Cabling::Crossbar)
        throw InputError("a crossbar's links never fail; fail a unit, or choose another network");
    const std::string name = spellingOf(target);
    PartList links;
    const auto line = lineStarting(*this, name);
    if (line) {
        const auto& cables = m_lines.line(line->axis).links;
        for (int link = 0; link < std::ssize(cables); ++link) {
            const PartId part = m_lines.linkPart(*line, link);
            if (name == lineName(*line) || name == partName(part) ||
                name == switchName(*line, cables[link].low) ||
                name == switchName(*line, cables[link].high)) {
                links.add(part);
            }
        }
    }
    for (const PartId unit : unitsOfPlane(*this, name))
        for (int axis = 0; axis < kAxes; ++axis)
            for (const int link : m_lines.line(axis).linksAt(coordinatesOf(unit)[axis]))
                links.add(m_lines.linkPart(m_lines.lineThrough(unit, axis), link));
    if (links.empty()) refuseLinks(*this, target, line);
    return links;
}

PartList SwitchedMachine::unitsNamed(std::string_view target) const {
    const std::string name = spellingOf(target);
    PartList units = unitSpelt(name);
    for (const PartId unit : unitsOfPlane(*this, name))
        units.add(unit);
    if (const auto line = lineStarting(*this, name); line && name == lineName(*line))
        for (int position = 0; position < dims()[line->axis]; ++position)
            units.add(m_lines.unitOn(*line, position));
    return requireUnits(std::move(units), target, ", a line as x:0,0 or a plane as z=0");
}

} // namespace toroscope
