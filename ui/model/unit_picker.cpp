#include "ui/model/unit_picker.h"

#include "core/base/phrases.h"
#include "core/machine/names.h"
#include "core/machine/switched/placing.h"
#include "ui/model/qt_text.h"

#include <algorithm>

namespace toroscope {
namespace {

std::string whyUnitIsTaken(const Snapshot& state, PartId unit) {
    const RunningJob* holder = state.holderOf(unit);
    return partPhrase(state.machine(), unit) +
           (holder != nullptr ? " is held by job " + state.workload()[holder->job].name
                              : " is down");
}

} // namespace

void UnitPicker::pick(const Machine& machine, PartId unit, Qt::KeyboardModifiers modifiers) {
    if (!machine.isUnit(unit)) return;
    if (modifiers.testFlag(Qt::ShiftModifier) && !m_picked.empty()) {
        const Dims goal = machine.coordinatesOf(unit);
        for (Dims at = machine.coordinatesOf(m_picked.back()); at != goal;) {
            for (int axis = 0; axis < kAxes; ++axis)
                at[axis] += std::clamp(goal[axis] - at[axis], -1, 1);
            m_picked.push_back(machine.unitAt(at));
        }
    } else if (std::erase(m_picked, unit) == 0) {
        m_picked.push_back(unit);
    }
}

UnitPicker::Outcome UnitPicker::judge(const Snapshot& state, const Dims& shape,
                                      Topology topology) const {
    if (m_picked.empty())
        return {.text = "click its units, or click one corner and Shift-click the other."};
    const Machine& machine = state.machine();
    PositionSets sets{};
    for (const PartId unit : m_picked) {
        const Dims at = machine.coordinatesOf(unit);
        for (int axis = 0; axis < kAxes; ++axis)
            sets[axis] |= 1U << at[axis];
    }
    const Placement outline = outlineOf(machine, sets, topology);
    Dims sides = outline.sides();
    std::ranges::sort(sides, std::greater{});
    const bool rightShape = shape.empty() || sides == shape;

    Outcome outcome;
    if (rightShape) outcome.wired = placeOn(machine, state.available, sets, topology);
    outcome.marks.ghosts.push_back(
        {Ghost::Kind::Alternative, outcome.wired.value_or(outline), "Picked by hand"});
    const auto& taken = outcome.marks.blockingParts = state.available.missing(outline.parts).ids();
    const std::string verdict =
        outcome.wired    ? "and wired with " + counted(outcome.wired->linkCount(), "link")
        : !taken.empty() ? "but " + whyUnitIsTaken(state, taken.front())
        : !rightShape    ? "which is not its shape"
        : placeOn(machine, machine.allParts(), sets, topology)
            ? "but the free links cannot wire it"
            : "but this network cannot join those units";
    outcome.text = qText(dimsText(outline.sides(), "×") + " picked, " + verdict + '.');
    return outcome;
}

} // namespace toroscope
