#include "ui/views/picture/part_aim.h"

#include "core/base/input_error.h"
#include "core/machine/grid/grid.h"

#include <QKeyEvent>

#include <algorithm>
#include <vector>

namespace toroscope {
namespace {

/// Those along which there is somewhere to go.
std::vector<int> axesToAimAlong(const AimRange& range) {
    if (range.line) return {range.line->axis};
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(range.machine.dims()); ++axis)
        if (range.machine.dims()[axis] > 1) axes.push_back(axis);
    return axes;
}

/// Those that the group's name stands for: a cube's links, or the switch that a leaf is.
PartList linksOfGroup(const Machine& machine, const PartGroup& group) {
    try {
        return machine.linksNamed(group.name);
    } catch (const InputError&) {
        return {}; // a host has none
    }
}

/// The links of its groups, and then every other switch.
void addNamedLinks(const Machine& machine, PartId unit, std::vector<PartId>& parts) {
    PartSet others = machine.allParts();
    for (const PartGroup& group : machine.groupsAround(unit)) {
        const PartList links = linksOfGroup(machine, group);
        std::ranges::copy(links.ids(), std::back_inserter(parts));
        others.remove(links);
    }
    for (const PartId part : others.ids())
        if (machine.partNoun(part) == machine.switchNoun()) parts.push_back(part);
}

/// How many units each pair of keys moves by, on a machine of one side.
int strideOfKeys(const Machine& machine, int slot) {
    std::vector<int> strides{1};
    if (machine.unitsPerHost() > 1) strides.push_back(machine.unitsPerHost());
    if (!machine.groups().empty()) strides.push_back(machine.groups().front().parts.count());
    if (strides.size() == 1 && machine.unitCount() <= 100) return 1;
    while (std::ssize(strides) < kAxes)
        strides.push_back(10 * strides.back());
    return strides[std::min(slot, kAxes - 1)];
}

/// The unit, and then its links.
std::vector<PartId> partsRound(const AimRange& range, PartId unit) {
    const Machine& machine = range.machine;
    std::vector<PartId> parts{unit};
    if (range.unitsOnly) return parts;
    if (machine.grid()) {
        for (const Hop& hop : machine.grid()->neighbours(unit))
            parts.push_back(machine.grid()->linkOf(hop));
    } else if (machine.lines()) {
        for (const int axis : axesToAimAlong(range))
            for (const int link :
                 machine.lines()->line(axis).linksAt(machine.coordinatesOf(unit)[axis]))
                parts.push_back(
                    machine.lines()->linkPart(machine.lines()->lineThrough(unit, axis), link));
    } else if (machine.linkCount() > 0) {
        addNamedLinks(machine, unit, parts);
    }
    return parts;
}

PartId unitAtEndOf(const Machine& machine, PartId part) {
    if (machine.isUnit(part)) return part;
    if (machine.grid()) return machine.grid()->endsOf(part).from;
    if (!machine.lines()) {
        for (const PartGroup& group : machine.groups())
            if (linksOfGroup(machine, group).contains(part)) return group.parts.ids().front();
        return 0;
    }
    const auto [line, link] = machine.lines()->placeOfLink(part);
    return machine.lines()->unitOn(line, machine.lines()->line(line.axis).links[link].low);
}

int wrappedInto(int value, int count) {
    return (value % count + count) % count;
}

} // namespace

PartAim::PartAim(const AimRange& range, PartId part) : m_unit(unitAtEndOf(range.machine, part)) {
    const std::vector<PartId> parts = partsRound(range, unit(range));
    if (const auto found = std::ranges::find(parts, part); found != parts.end())
        m_link = static_cast<int>(found - parts.begin());
}

PartId PartAim::unit(const AimRange& range) const {
    const Machine& machine = range.machine;
    const PartId within = m_unit % machine.unitCount();
    return range.line ? machine.lines()->unitOn(*range.line,
                                                machine.coordinatesOf(within)[range.line->axis])
                      : within;
}

PartId PartAim::part(const AimRange& range) const {
    const std::vector<PartId> parts = partsRound(range, unit(range));
    return parts[m_link < std::ssize(parts) ? m_link : 0];
}

bool PartAim::isMovedBy(const AimRange& range, const QKeyEvent& key) {
    if (key.key() == Qt::Key_N) return true;
    if (key.key() >= Qt::Key_1 && key.key() <= Qt::Key_8) {
        const auto axes = std::ssize(axesToAimAlong(range));
        return axes > kAxes && key.key() - Qt::Key_1 < axes;
    }
    // With Shift, arrows still pan.
    return key.key() >= Qt::Key_Left && key.key() <= Qt::Key_PageDown &&
           !key.modifiers().testFlag(Qt::ShiftModifier);
}

void PartAim::move(const AimRange& range, const QKeyEvent& key) {
    switch (key.key()) {
    case Qt::Key_Left: stepAlong(range, 0, -1); break;
    case Qt::Key_Right: stepAlong(range, 0, 1); break;
    case Qt::Key_Up: range.line ? stepLink(range, 1) : stepAlong(range, 1, 1); break;
    case Qt::Key_Down: range.line ? stepLink(range, -1) : stepAlong(range, 1, -1); break;
    case Qt::Key_PageUp: stepAlong(range, m_pageSlot, 1); break;
    case Qt::Key_PageDown: stepAlong(range, m_pageSlot, -1); break;
    case Qt::Key_N: stepLink(range, key.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1); break;
    default: m_pageSlot = key.key() - Qt::Key_1;
    }
}

void PartAim::stepAlong(const AimRange& range, int slot, int step) {
    const std::vector<int> axes = axesToAimAlong(range);
    if (axes.empty()) return;
    // A machine of one side may be very long, so its spare keys take strides.
    if (axes.size() == 1 && !range.line) step *= strideOfKeys(range.machine, slot);
    const int axis = axes[std::min<std::size_t>(slot, axes.size() - 1)];
    Dims at = range.machine.coordinatesOf(unit(range));
    at[axis] = wrappedInto(at[axis] + step, range.machine.dims()[axis]);
    m_unit = range.machine.unitAt(at);
    m_link = 0;
}

void PartAim::stepLink(const AimRange& range, int step) {
    m_link = wrappedInto(m_link + step, static_cast<int>(partsRound(range, unit(range)).size()));
}

} // namespace toroscope
