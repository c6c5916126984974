#include "ui/views/pod/pod_builder.h"

#include "core/base/phrases.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/captions.h"
#include "ui/views/pod/cube_fillings.h"
#include "ui/views/pod/pod_annotations.h"
#include "ui/views/pod/pod_cubes.h"
#include "ui/views/pod/pod_outages.h"
#include "ui/views/pod/pod_text.h"
#include "ui/views/pod/racks.h"
#include "ui/views/pod/switch_banks.h"
#include "ui/views/pod/switch_inside.h"
#include "ui/views/pod/torus_links.h"

#include <algorithm>

namespace toroscope {
namespace {

QString racksHeading(const PodScene& scene) {
    if (scene.subject.hasHeat()) return scene.subject.heat()->title;
    const PartSet& available = scene.snapshot().available;
    const auto whole = std::ssize(scene.machine.wholeCubesIn(available));
    if (scene.viewing.options.freeSpace)
        return qText(counted(whole, "whole cube")) + " free for a torus, and " +
               unitsCaption(scene.machine, scene.machine.unitsIn(available) -
                                               static_cast<int>(whole) * pod::kChipsInCube) +
               " in other cubes, for small slices";
    if (const RunningJob* job = scene.subject.selectedJob(); job && job->placement->box[0] > 0)
        return "Job " + jobCaption(scene.subject, job->job) + ", " + sliceCaption(*job->placement) +
               ", on " + qText(scene.machine.placeText(*job->placement));
    if (scene.focus().shows == PodFocus::Shows::Layers)
        return "Each cube as its four planes, with z = 0 at the lower left";
    return QString("Each rack holds a cube of 4×4×4 chips") +
           (needsFixedBoxes(scene.snapshot()) ? ". Here a torus needs a fixed box of cubes"
                                              : ", with fibres to every switch");
}

QString podHeading(const PodScene& scene) {
    const PodFocus& focus = scene.focus();
    switch (focus.shows) {
    case PodFocus::Shows::Torus:
        return "Job " + jobCaption(scene.subject, focus.job) + ": the switches join " +
               (focus.slice.cubes.size() == 1
                    ? "one cube’s opposite faces"
                    : qText(counted(std::ssize(focus.slice.cubes), "cube"))) +
               " into one " + qText(pod::sliceText(focus.slice.sides, focus.slice.topology));
    case PodFocus::Shows::Cube:
        return "Cube " + qText(pod::cubeName(focus.cube)) +
               ", opened: its chips, and the optical links of its six faces";
    case PodFocus::Shows::Switch: {
        const QString axis = axisLetter(pod::axisOfSwitch(focus.ocs));
        return "Inside switch " + qText(pod::switchName(focus.ocs)) +
               (scene.subject.isDown(scene.machine.partOfSwitch(focus.ocs))
                    ? ": it is down, and these circuits are lost"
                    : ": each circuit joins a +" + axis + " face to a −" + axis + " face");
    }
    default: return racksHeading(scene);
    }
}

void addTorusRows(const PodScene& scene, std::vector<LegendRow>& rows) {
    using enum LegendRow::Key;
    const pod::Slice& slice = scene.focus().slice;
    for (int axis = 0; axis < kAxes; ++axis)
        rows.push_back({Line, "Links along " + axisLetter(axis), axisColour(axis)});
    rows.push_back({WrapAround, "Wrap-around: a face’s links, bundled", colours().mutedInk});
    if (std::ssize(slice.cubes) > std::max(kMostCubesFullyWrapped, slice.sidesInCubes()[2]))
        rows.push_back({Note, "Only the nearest are drawn in full"});
    if (slice.topology == Topology::Twisted)
        rows.push_back({Note, "Twisted: a short side wraps to another row"});
    if (CubeStack(slice.sidesInCubes(), kTorusPitch, scene.turned).towers() > 1)
        rows.push_back({Note, "Its z side is cut into towers, to fit"});
}

void addRackRows(const PodScene& scene, std::vector<LegendRow>& rows) {
    using enum LegendRow::Key;
    const Snapshot& snapshot = scene.snapshot();
    const bool bold = scene.viewing.options.freeSpace;
    rows.push_back({Jobs, qText(counted(std::ssize(snapshot.running), "running job"))});
    rows.push_back(
        {bold ? Unit : Ghost,
         qText(counted(std::ssize(scene.machine.wholeCubesIn(snapshot.available)), "spare cube")),
         bold ? colours().freeSpace : colours().freeLink});
    if (!bold) rows.push_back({SmallUnit, "Free chip", colours().freeLink});
    if (bold && !snapshot.largestFit) rows.push_back({None, "No job fits"});
}

std::vector<LegendRow> podLegend(const PodScene& scene) {
    using enum LegendRow::Key;
    const Subject& subject = scene.subject;
    if (subject.hasHeat()) {
        std::vector<LegendRow> rows = legendOf(subject, scene.viewing.options);
        rows.push_back({Note, "A lost switch stops no job, but slows the tori"});
        return rows;
    }
    std::vector<LegendRow> rows{{None, withCapital(qText(scene.machine.caption()))}};
    switch (scene.focus().shows) {
    case PodFocus::Shows::Torus: addTorusRows(scene, rows); break;
    case PodFocus::Shows::Switch:
        rows.push_back({Jobs, "Circuits, by job"});
        rows.push_back({Note, "●  + port of a cube"});
        rows.push_back({Note, "○  − port of a cube"});
        break;
    case PodFocus::Shows::Cube:
        rows.push_back({Jobs, "Held by a job"});
        rows.push_back({Ghost, "Free", colours().freeLink});
        break;
    default: addRackRows(scene, rows);
    }
    if (!scene.broken.empty())
        rows.push_back({Down, qText(counted(std::ssize(scene.broken), "broken cube"))});
    if (!scene.switchesDown.empty()) rows.push_back({SmallUnit, "Lost link", colours().failure});
    // The shared legend has the rows of the marks, and of what drains.
    for (LegendRow& row : legendOf(subject, {}))
        if (row.key == Draining || (scene.focus().showsRacks() &&
                                    (row.key == Ghost || row.key == Striped || row.key == Blocker)))
            rows.push_back(std::move(row));
    std::erase_if(rows, [&](const LegendRow& row) {
        return std::ranges::any_of(scene.notes, [&](const PodNote& note) {
            return !note.box.isEmpty() && row.text == (note.title + ' ' + note.text).simplified();
        });
    });
    return rows;
}

void noteGhosts(PodScene& scene) {
    for (const Ghost& ghost : podGhostsOf(scene)) {
        if (ghost.label.empty() || !scene.focus().showsRacks()) continue;
        std::optional<QPointF> nearest;
        forEachCubeIn(scene.machine, ghost.placement.parts, [&](int cube, ChipBits chips) {
            const CubeBody& body = scene.cubes[cube].body;
            const ChipBlock block = blocksOfChips(chips, body.isOpen()).front();
            const QPointF at = scene.turned.project(
                body.centreOf(block) - scene.turned.right * (body.halfOf(block)[0] * 1.1));
            if (!nearest || at.x() < nearest->x() - 1) nearest = at;
        });
        const QString label = qText(ghost.label);
        scene.notes.push_back({label.section('\n', 0, 0), label.section('\n', 1).simplified(),
                               ghostColour(ghost.kind), nearest});
    }
}

} // namespace

void buildPodScene(PodScene& scene) {
    const PodFocus::Shows shows = scene.focus().shows;
    drawPodRacks(scene);
    drawPodCubes(scene);
    if (scene.hasArrived()) {
        if (shows == PodFocus::Shows::Torus) drawTorusLinks(scene);
        if (shows == PodFocus::Shows::Switch) drawSwitchInside(scene);
        if (shows == PodFocus::Shows::Cube) labelOpenedCube(scene);
        if (shows == PodFocus::Shows::Racks) drawPodQueueHead(scene);
        noteGhosts(scene);
    }
    (shows == PodFocus::Shows::Cube ? drawFaceBanks : drawSwitchBanks)(scene);
    drawPodOutages(scene);
    scene.heading = podHeading(scene);
    placePodNotes(scene, podLegend(scene).size());
    scene.legend = podLegend(scene);
}

} // namespace toroscope
