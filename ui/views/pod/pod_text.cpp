#include "ui/views/pod/pod_text.h"

#include "core/base/phrases.h"
#include "core/engine/pod/switch_settings.h"
#include "core/machine/names.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/html.h"

#include <algorithm>
#include <bit>

namespace toroscope {
namespace {

/// The link that the switch joins to this one, if it joins any.
std::optional<pod::OpticalLink> farEndOf(const Snapshot& snapshot, const pod::OpticalLink& link) {
    const RunningJob* job = snapshot.holderOf(podOf(snapshot.machine())->partOf(link));
    if (!job) return std::nullopt;
    for (const pod::Circuit& circuit : pod::circuitsOf(link.ocs, std::span(job, 1))) {
        if (circuit.plusLink() == link) return circuit.minusLink();
        if (circuit.minusLink() == link) return circuit.plusLink();
    }
    return std::nullopt;
}

QString cubeStateText(const Snapshot& snapshot, int cube) {
    const PodMachine& machine = *podOf(snapshot.machine());
    if (machine.isWholeIn(snapshot.available, cube)) return "whole and free";
    PartSet working = machine.allParts();
    working.remove(snapshot.down);
    const QString free =
        qText(counted(std::popcount(snapshot.available.words()[cube]), "chip")) + " free";
    return machine.isWholeIn(working, cube) ? free : "broken, " + free;
}

/// Where the chip is in its job's own mesh or torus; empty if it is in none.
QString placeInSliceText(const Snapshot& snapshot, PartId chip) {
    const RunningJob* job = snapshot.holderOf(chip);
    if (!job || job->placement->box[0] == 0) return {};
    const auto [x, y, z] = pod::Slice::of(*job->placement).coordinatesOf(chip);
    return QString("%1,%2,%3").arg(x).arg(y).arg(z);
}

QString podPartLink(const Machine& machine, PartId part) {
    return html::partLink(part, htmlText(machine.partName(part)));
}

std::vector<html::Row> chipRows(const Snapshot& snapshot, PartId chip) {
    const PodMachine& machine = *podOf(snapshot.machine());
    const int cube = pod::cubeOf(chip);
    std::vector<html::Row> rows{
        {{"Cube " + qText(pod::cubeName(cube)), cubeStateText(snapshot, cube)},
         "A torus needs whole cubes: free, with every chip and optical link working."}};
    if (const QString place = placeInSliceText(snapshot, chip); !place.isEmpty())
        rows.push_back({{"In its slice", place}, "Its coordinates in its job's mesh or torus."});
    for (int ocs = 0; ocs < pod::kSwitches; ++ocs) {
        for (const bool plus : {false, true}) {
            const pod::OpticalLink link{cube, ocs, plus};
            if (link.chip() != chip) continue;
            const auto other = farEndOf(snapshot, link);
            rows.push_back({{podPartLink(machine, machine.partOf(link)),
                             other ? "to " + podPartLink(machine, other->chip()) : "idle"},
                            "One of its optical links, and the chip that a switch joins it to."});
        }
    }
    return rows;
}

std::vector<html::Row> linkRows(const Snapshot& snapshot, const pod::OpticalLink& link) {
    const PodMachine& machine = *podOf(snapshot.machine());
    const auto other = farEndOf(snapshot, link);
    return {{{"From chip", podPartLink(machine, link.chip())}, "The chip on the cube's face."},
            {{"To switch", podPartLink(machine, machine.partOfSwitch(link.ocs))},
             "The switch that serves this spot of the face, on every cube."},
            {{"Joined to", other ? podPartLink(machine, machine.partOf(*other)) : "nothing"},
             "The link that the switch sends its light into."}};
}

std::vector<html::Row> circuitRows(const Snapshot& snapshot, int ocs) {
    const PodMachine& machine = *podOf(snapshot.machine());
    const auto port = [&](const pod::OpticalLink& link) {
        return html::partLink(machine.partOf(link), qText(pod::cubeName(link.cube)));
    };
    std::vector<html::Row> rows;
    for (const pod::Circuit& circuit : pod::circuitsOf(ocs, snapshot.running))
        rows.push_back({{port(circuit.plusLink()) + " + ↔ − " + port(circuit.minusLink()),
                         html::jobLink(snapshot, circuit.job)},
                        "The + port and the − port that the switch joins, and for which job."});
    return rows;
}

/// Empty unless losing the switch would slow the tori further.
QString switchLossSentence(const Snapshot& snapshot, PartId part) {
    PartSet down = snapshot.down;
    down.add(part);
    const double pace = PodMachine::paceWith(down);
    if (pace >= PodMachine::paceWith(snapshot.down)) return {};
    return "Without it, every torus would run at " + percentText(pace, 0) + " of full speed.";
}

} // namespace

QString axisLetter(int axis) {
    return QChar("xyz"[axis]);
}

QString withCapital(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

bool isTwistedAlong(const pod::Slice& slice, int axis) {
    return slice.topology == Topology::Twisted &&
           slice.sides[axis] == std::ranges::min(slice.sides);
}

bool needsFixedBoxes(const Snapshot& snapshot) {
    return snapshot.setup->allocatorName == "fixed";
}

QString sliceSidesCaption(const Placement& placement) {
    return placement.box[0] == 0 ? QString() : qText(dimsText(placement.sides(), "×"));
}

QString sliceCaption(const Placement& placement) {
    if (placement.box[0] == 0) return qText(counted(placement.unitCount, "chip"));
    return qText(
        pod::sliceText({placement.box[0], placement.box[1], placement.box[2]}, placement.topology));
}

QString lostLinksSentence(const Snapshot& snapshot) {
    const PodMachine& machine = *podOf(snapshot.machine());
    std::array<int, kAxes> lost{};
    for (int ocs = 0; ocs < pod::kSwitches; ++ocs)
        if (snapshot.down.contains(machine.partOfSwitch(ocs))) ++lost[pod::axisOfSwitch(ocs)];
    QStringList axes;
    for (int axis = 0; axis < kAxes; ++axis)
        if (lost[axis] > 0)
            axes << qText(counted(lost[axis], "link")) + " in 16 along " + axisLetter(axis);
    return "Every torus loses " + axes.join(" and ") + ", and runs at " +
           percentText(PodMachine::paceWith(snapshot.down), 0) + " of full speed.";
}

QString podHoverDetail(const Snapshot& snapshot, PartId part) {
    const PodMachine& machine = *podOf(snapshot.machine());
    if (const auto ocs = machine.switchOf(part)) {
        const auto [across, up] = pod::spotOfSwitch(*ocs);
        const QString loss = switchLossSentence(snapshot, part);
        return QString("\nServes spot %1,%2 of every +%3 and −%3 face")
                   .arg(across)
                   .arg(up)
                   .arg(axisLetter(pod::axisOfSwitch(*ocs))) +
               (loss.isEmpty() ? loss : '\n' + loss);
    }
    if (const auto link = machine.linkOf(part)) {
        const auto other = farEndOf(snapshot, *link);
        const bool lost = snapshot.down.contains(machine.partOfSwitch(link->ocs));
        return "\nTo switch " + qText(pod::switchName(link->ocs)) +
               (lost    ? ", which is down"
                : other ? ", and on to " + qText(pod::linkName(*other))
                        : QString());
    }
    if (const QString place = placeInSliceText(snapshot, part); !place.isEmpty())
        return "\nAt " + place + " in its slice";
    const int cube = pod::cubeOf(part);
    return "\nCube " + qText(pod::cubeName(cube)) + ": " + cubeStateText(snapshot, cube);
}

QString podPartHtml(const Snapshot& snapshot, PartId part, std::optional<PartId> /*secondNode*/) {
    const PodMachine& machine = *podOf(snapshot.machine());
    if (const auto link = machine.linkOf(part)) return html::table(linkRows(snapshot, *link));
    const auto ocs = machine.switchOf(part);
    if (!ocs) return html::table(chipRows(snapshot, part));
    const std::vector<html::Row> rows = circuitRows(snapshot, *ocs);
    const QString loss = snapshot.down.contains(part) ? lostLinksSentence(snapshot)
                                                      : switchLossSentence(snapshot, part);
    return (loss.isEmpty() ? loss : html::paragraph(loss)) +
           (rows.empty() ? html::paragraph("It joins nothing: no torus is running.")
                         : html::table(rows));
}

} // namespace toroscope
