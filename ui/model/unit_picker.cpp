#include "ui/model/unit_picker.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/machine/grid/spread.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/machine/slots.h"
#include "core/machine/switched/placing.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"

#include <algorithm>
#include <fmt/core.h>

namespace toroscope {
namespace {

std::string whyUnitIsTaken(const Snapshot& state, PartId unit) {
    const RunningJob* holder = state.holderOf(unit);
    return partPhrase(state.machine(), unit) +
           (holder != nullptr ? " is held by job " + state.workload()[holder->job].name
                              : " is down");
}

/// The box with those corners, from the one to the other, with x running fastest.
std::vector<PartId> unitsBetween(const Machine& machine, PartId first, PartId last) {
    const Dims from = machine.coordinatesOf(first);
    const Dims to = machine.coordinatesOf(last);
    std::vector<PartId> units{first};
    for (Dims at = from; at != to; units.push_back(machine.unitAt(at))) {
        std::size_t axis = 0;
        for (; at[axis] == to[axis]; ++axis)
            at[axis] = from[axis];
        at[axis] += to[axis] > from[axis] ? 1 : -1;
    }
    return units;
}

std::string howToPick(const Machine& machine, const Request& request) {
    if (cutsSlices(machine)) {
        const PartGroup& group = machine.groups().front();
        return request.units < group.parts.count()
                   ? fmt::format("click a {} of the block that it should take.", machine.unitNoun())
                   : fmt::format("click its {}, in the order of their positions.",
                                 pluralOf(group.noun));
    }
    if (namesItsHosts(machine))
        return fmt::format("click its {}, or click the first and Shift-click the last.",
                           request.slotsPerHost == machine.unitsPerHost()
                               ? "nodes"
                               : pluralOf(machine.unitNoun()));
    return fmt::format("click its {}s in the order of its ranks, or click one corner and "
                       "Shift-click the other.",
                       machine.unitNoun());
}

} // namespace

void UnitPicker::pick(const Machine& machine, PartId unit, Qt::KeyboardModifiers modifiers,
                      int grain) {
    if (!machine.isUnit(unit)) return;
    const bool extends = modifiers.testFlag(Qt::ShiftModifier) && !m_picked.empty();
    if (!extends &&
        std::erase_if(m_picked, [=](PartId each) { return each / grain == unit / grain; }) > 0)
        return;
    PartSet picked(machine.unitWords());
    for (const PartId each : m_picked)
        picked.add(each);
    for (const PartId each : unitsBetween(machine, extends ? m_picked.back() : unit, unit)) {
        if (picked.contains(each)) continue;
        const PartId first = each - each % grain;
        for (PartId mate = first; mate < first + grain; ++mate) {
            picked.add(mate);
            m_picked.push_back(mate);
        }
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
        : lacksSameLinks(machine, state.available, sets, topology)
            ? "but its lines must use the same links, and too few are free on all of them"
        : placeOn(machine, machine.allParts(), sets, topology)
            ? "but the free links cannot wire it"
            : "but this network cannot join those units";
    outcome.text = qText(dimsText(outline.sides(), "×") + " picked, " + verdict + '.');
    return outcome;
}

UnitPicker::Outcome UnitPicker::judgeNodes(const Snapshot& state, Need need) const {
    const Machine& machine = state.machine();
    need.units = static_cast<int>(m_picked.size());
    if (m_picked.empty() || !machine.roundsNeeds()) {
        const bool takesGroups = cutsSlices(machine);
        return judgeNodes(state, {takesGroups ? machine.unitCount() : need.units}, need.units);
    }
    std::vector<PartId> ascending = m_picked;
    std::ranges::sort(ascending);
    if (hasSlots(machine)) need.hosts = static_cast<int>(hostsUnder(machine, ascending).size());
    const RequestOrRefusal asked = machine.requestFor(need);
    if (const auto* request = std::get_if<Request>(&asked))
        return judgeNodes(state, *request, need.units);
    Outcome refused = judgeNodes(state, {need.units}, need.units + 1);
    refused.text =
        qText(counted(need.units, machine.unitNoun()) +
              " picked, but such a job is rejected: " + std::get<std::string>(asked) + '.');
    return refused;
}

UnitPicker::Outcome UnitPicker::judgeNodes(const Snapshot& state, const Request& request,
                                           int size) const {
    const Machine& machine = state.machine();
    const std::string_view noun = machine.unitNoun();
    if (m_picked.empty()) return {.text = qText(howToPick(machine, request))};
    const int most = request.units;
    const int least = cutsSlices(machine) ? most : size;
    Outcome outcome;
    Placement outline{.unitCount = static_cast<int>(m_picked.size())};
    PartSet picked(machine.unitWords());
    for (const PartId unit : m_picked)
        picked.add(unit);
    outline.parts = picked.firstWords(machine.unitWords());
    const int count = outline.unitCount;
    if (count >= least && count <= most)
        outcome.wired = machine.placeJobAt(state.available, m_picked, request, size);
    outcome.marks.ghosts.push_back({Ghost::Kind::Alternative, outline, "Picked by hand"});
    const auto& taken = outcome.marks.blockingParts = state.available.missing(outline.parts).ids();

    std::string verdict;
    if (!taken.empty()) {
        verdict = ", but " + whyUnitIsTaken(state, taken.front());
    } else if (count < least) {
        verdict = ", and " + withCommas(least - count) + " to go";
    } else if (count > most) {
        verdict = ", which is " + withCommas(count - most) + " too many";
    } else if (!outcome.wired) {
        verdict =
            ", but " + whyWrongShare(machine, outline, request)
                           .value_or(cutsSlices(machine) ? "a link that it needs there has failed"
                                                         : "this machine cannot run it there");
    } else if (!machine.groups().empty()) {
        verdict = ", in " + groupsSpannedText(machine, outline);
    } else if (const Grid* grid = machine.grid(); grid != nullptr && count > 1) {
        verdict = fmt::format(", at a mean distance of {:.2f} hops",
                              meanPairwiseDistance(*grid, m_picked));
    }
    outcome.text = qText(counted(count, noun) + " picked" + verdict + '.');
    return outcome;
}

} // namespace toroscope
