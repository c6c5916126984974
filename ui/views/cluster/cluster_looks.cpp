#include "ui/views/cluster/cluster_looks.h"

#include "core/machine/group_text.h"
#include "core/machine/slurm/cluster_machine.h"
#include "core/machine/slurm/switch_tree.h"
#include "ui/model/palette.h"
#include "ui/views/cluster/cluster_layout.h"
#include "ui/views/picture/captions.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace toroscope {
namespace {

NodePaint boldPaint(const QColor& colour) {
    const QColor edge = litColour(colour, -0.62);
    return {
        .fill = colour, .edge = edge, .rule = seeThrough(edge, 0.26), .ink = textColourOn(colour)};
}

NodePaint fadedPaint(const QColor& colour, bool inDepth) {
    const QColor& behind = colours().background;
    if (inDepth)
        return {.fill = seeThrough(colour, 0.12),
                .edge = seeThrough(colour, 0.45),
                .weight = 0.8,
                .body = NodePaint::Body::Glass};
    return {.fill = mixed(colour, behind, 0.66),
            .edge = mixed(colour, behind, 0.3),
            .rule = seeThrough(behind, 0.4),
            .body = NodePaint::Body::Glass,
            .ink = colours().mutedInk};
}

/// Those before ClusterLooks::kFirstJob.
std::vector<NodePaint> paintsOfStates(bool showsFreeSpace) {
    const Colours& all = colours();
    NodePaint free{.fill = all.freeUnit,
                   .rule = all.background,
                   .body = NodePaint::Body::Empty,
                   .ink = all.mutedInk};
    if (showsFreeSpace) {
        free = boldPaint(all.freeSpace);
        free.edge = ghostColour(Ghost::Kind::FreeBox);
    }
    std::vector paints{free, boldPaint(all.failure),
                       NodePaint{.fill = mixed(all.cutOff, all.background, 0.88),
                                 .edge = all.cutOff,
                                 .hatch = seeThrough(all.cutOff, 0.4),
                                 .ink = all.ink}};
    for (int level = 0; level < kImpactLevels; ++level)
        paints.push_back(boldPaint(heatColour(static_cast<Impact::Level>(level))));
    paints[ClusterLooks::kFirstHeat].edge = QColor();
    paints[ClusterLooks::kFirstHeat].body = NodePaint::Body::Empty;
    return paints;
}

NodeOverlay overlayOfGhost(const Subject& subject, const Ghost& ghost) {
    const QColor colour = ghostColour(ghost.kind);
    const bool isFree = subject.snapshot().available.containsAll(ghost.placement.parts);
    NodeOverlay overlay{
        ghost.placement.parts,
        {.fill = seeThrough(colour, isFree ? 0.45 : 0.12), .edge = colour, .weight = 2.6},
        QString::fromStdString(ghost.label)};
    NodePaint& paint = overlay.paint;
    switch (ghost.kind) {
    case Ghost::Kind::Reservation:
        paint.fill = seeThrough(colour, 0.14);
        paint.hatch = seeThrough(colour, 0.5);
        paint.weight = 2;
        break;
    case Ghost::Kind::Former:
        paint.fill = seeThrough(colour, 0.1);
        paint.weight = 1.7;
        break;
    case Ghost::Kind::Spare:
        paint = {.fill = seeThrough(colours().background, 0.5), .hatch = seeThrough(colour, 0.5)};
        break;
    default:
        if (const RunningJob* job = subject.selectedJob();
            job && job->placement->parts.intersects(ghost.placement.parts))
            paint.fill = Qt::transparent;
    }
    return overlay;
}

std::vector<NodeOverlay> overlaysOf(const Subject& subject, const SceneOptions& options) {
    const Snapshot& snapshot = subject.snapshot();
    const Machine& machine = subject.machine();
    std::vector<NodeOverlay> overlays;
    for (const Flight& flight : subject.flights().marked()) {
        const QColor colour = wireColour(jobColour(snapshot, flight.job));
        overlays.push_back({flight.from->parts,
                            {.fill = seeThrough(colour, 0.12), .edge = colour, .weight = 1.7}});
    }
    if (options.freeSpace && snapshot.largestFit && !subject.hasHeat())
        overlays.push_back(overlayOfGhost(
            subject, {Ghost::Kind::FreeBox, *snapshot.largestFit,
                      ("Largest job that fits\n" + shapeCaption(machine, *snapshot.largestFit))
                          .toStdString()}));
    // The first ghost matters most, so is drawn last.
    for (const Ghost& ghost : std::views::reverse(subject.marks().ghosts))
        overlays.push_back(overlayOfGhost(subject, ghost));
    if (const auto part = subject.selectedPart(); part && !machine.isUnit(*part)) {
        const ClusterMachine& cluster = asCluster(machine);
        overlays.push_back(
            {cluster.unitsOfHosts(hostsUnderSwitch(cluster.cluster(), cluster.switchOfPart(*part))),
             {.fill = Qt::transparent, .edge = colours().ink, .weight = 1.8}});
    }
    return overlays;
}

} // namespace

ClusterLooks::ClusterLooks(const Subject& subject, const SceneOptions& options, bool inDepth)
    : paints(paintsOfStates(options.freeSpace && !subject.hasHeat())),
      paintOf(subject.machine().unitCount(), kFree), overlays(overlaysOf(subject, options)) {
    const Snapshot& snapshot = subject.snapshot();
    const Machine& machine = subject.machine();
    const RunningJob* selected = subject.selectedJob();
    const bool hasFocus = selected || !subject.marks().empty() || options.freeSpace ||
                          (inDepth && subject.selectedUnit());
    for (const RunningJob& job : snapshot.running) {
        const auto isOwn = [&](const Ghost& ghost) { return ghost.owner == job.job; };
        const bool blocks = subject.isBlockingJob(&job);
        const bool isBold = !hasFocus || &job == selected || blocks ||
                            std::ranges::any_of(subject.marks().ghosts, isOwn);
        const QColor colour = jobColour(snapshot, job.job);
        NodePaint paint = isBold ? boldPaint(colour) : fadedPaint(colour, inDepth);
        if (blocks) paint.hatch = seeThrough(paint.ink, 0.3);
        if (!isBold && selected && options.isolate)
            paint = {.fill = inDepth ? QColor(Qt::transparent) : colours().floor,
                     .body = NodePaint::Body::Glass};
        if (paint.ink.isValid()) paint.name = jobCaption(subject, job.job);
        paint.units = job.placement->unitCount;
        if (isBold) paint.detail = unitsCaption(machine, job.placement->unitCount);
        if (subject.flights().isInPlace(job))
            for (const PartId unit : job.placement->units())
                paintOf[unit] = static_cast<int>(paints.size());
        paints.push_back(std::move(paint));
    }
    for (PartId unit = 0; subject.hasHeat() && unit < machine.unitCount(); ++unit)
        paintOf[unit] = kFirstHeat + static_cast<int>(subject.heatOf(unit));
    for (const PartId unit : snapshot.down.firstWords(machine.unitWords()).ids())
        if (!subject.holderOf(unit)) paintOf[unit] = subject.isCutOff(unit) ? kCutOff : kDown;

    if (machine.unitsPerHost() > kMostSlotsInOrder) {
        byShare.resize(machine.unitCount());
        std::iota(byShare.begin(), byShare.end(), 0);
        // By job, since their paints change places as jobs come and go.
        const auto placeOf = [&](PartId unit) {
            const RunningJob* holder = subject.holderOf(unit);
            return holder ? std::pair(-1, holder->job) : std::pair(paintOf[unit], JobId{});
        };
        for (auto first = byShare.begin(); first != byShare.end(); first += machine.unitsPerHost())
            std::ranges::stable_sort(first, first + machine.unitsPerHost(), {}, placeOf);
    }
    spanned = selected ? switchesSpanned(machine, *selected->placement)
                       : std::vector<bool>(topologyOf(machine).switches.size());
}

std::vector<bool> switchesSpanned(const Machine& machine, const Placement& placement) {
    const Cluster& cluster = topologyOf(machine);
    const std::vector<TreeSwitch>& switches = cluster.switches;
    if (switches.empty()) return {};
    PartList unseen;
    for (const int host : hostsUnder(machine, placement.units()))
        unseen.add(host);
    std::vector<int> upwards(switches.size());
    std::iota(upwards.begin(), upwards.end(), 0);
    std::ranges::stable_sort(upwards, {}, [&](int index) { return switches[index].level; });

    std::vector<PartList> below(switches.size()); // the job's leaves, numbered from 0
    int leaves = 0;
    for (const int index : upwards) {
        if (switches[index].hosts.intersects(unseen)) {
            below[index].add(leaves++);
            unseen = unseen.without(switches[index].hosts);
        }
        for (const int child : switches[index].children)
            below[index].add(below[child]);
    }
    const auto joinsAll = [&](int index) { return below[index].count() == leaves; };
    const auto lowest = std::ranges::find_if(upwards, joinsAll);
    std::vector<bool> spanned(switches.size());
    for (auto each = upwards.rbegin(); each != upwards.rend(); ++each) {
        const TreeSwitch& at = switches[*each];
        spanned[*each] =
            !below[*each].empty() &&
            (lowest == upwards.end() || (at.level == switches[*lowest].level && joinsAll(*each)) ||
             std::ranges::any_of(at.parents, [&](int parent) -> bool { return spanned[parent]; }));
    }
    return spanned;
}

} // namespace toroscope
