#include "ui/views/pod/cube_fillings.h"

#include "ui/model/palette.h"
#include "ui/views/picture/captions.h"
#include "ui/views/pod/pod_picking.h"
#include "ui/views/pod/pod_text.h"

#include <algorithm>

namespace toroscope {
namespace {

using CubeFillings = std::vector<std::vector<CubeFilling>>;

ChipBits chipsDownIn(const PodScene& scene, int cube) {
    return scene.snapshot().down.words()[cube];
}

/// Whether the chips would hide any of those that are down.
bool hideAFailure(const PodScene& scene, int cube, ChipBits chips) {
    const CubeBody& body = scene.cubes[cube].body;
    if (body.isOpen()) return false;
    for (const ChipBlock& down : blocksOfChips(chipsDownIn(scene, cube), false)) {
        const Vec3 centre = body.centreOf(down);
        for (const ChipBlock& block : blocksOfChips(chips, false))
            if (nearnessOfBox(scene.turned, scene.turned.project(centre), body.centreOf(block),
                              body.halfOf(block)) > scene.turned.nearness(centre))
                return true;
    }
    return false;
}

SolidLook paleJobLook(const QColor& colour) {
    SolidLook look = jobLook(mixed(colour, colours().background, 0.74));
    look.outline = {mixed(colour, colours().background, 0.35), 1};
    look.ruled = false;
    look.rank = Prominence::Glass;
    return look;
}

void addJobFillings(const PodScene& scene, bool marked, CubeFillings& fillings) {
    const Subject& subject = scene.subject;
    const SceneOptions& options = scene.viewing.options;
    const RunningJob* selected = subject.selectedJob();
    const bool onRacks = scene.focus().showsRacks();
    if (scene.focus().shows == PodFocus::Shows::Torus)
        selected = scene.snapshot().find(scene.focus().job);
    const CubeSwap* swap = onRacks && scene.viewing.swapped < 1 && !scene.viewing.swaps.empty()
                               ? &scene.viewing.swaps.front()
                               : nullptr;
    for (const RunningJob& job : scene.snapshot().running) {
        const bool chosen = &job == selected;
        if (onRacks && !subject.flights().isInPlace(job)) continue;
        if (options.isolate && selected && !chosen) continue;
        const bool blocks = onRacks && subject.isBlockingJob(&job);
        const bool faded = !chosen && !blocks && (selected || marked);
        const QColor colour = jobColour(scene.snapshot(), job.job);
        forEachCubeIn(scene.machine, job.placement->parts, [&](int cube, ChipBits chips) {
            if (swap && swap->spare == cube) return;
            const CubeBody& body = scene.cubes[cube].body;
            // What is pale must not hide the rest of its cube.
            const bool hides = chips != kEveryChip && !body.isOpen();
            SolidLook look = hides && (faded || hideAFailure(scene, cube, chips))
                                 ? jobLook(colour, faded ? 0.2 : 0.4)
                             : faded && body.spread == 0 ? paleJobLook(colour)
                                                         : jobLook(colour);
            if (chosen && scene.focus().shows == PodFocus::Shows::Torus)
                // Or the links of one axis would be lost on a job of the same colour.
                look.colour = mixed(colour, colours().background, 0.62 * scene.viewing.arrival);
            else if (chosen)
                look.outline = {colours().ink, 2.4};
            if (blocks) look.hatch = seeThrough(colours().ink, 0.4);
            look.name = jobCaption(subject, job.job);
            look.detail = sliceSidesCaption(*job.placement);
            fillings[cube].push_back({chips, std::move(look)});
        });
    }
}

void addHeatFillings(const PodScene& scene, CubeFillings& fillings) {
    for (int cube = 0; cube < std::ssize(fillings); ++cube) {
        std::array<ChipBits, kImpactLevels> byLevel{};
        for (const int chip : SetBits(~chipsDownIn(scene, cube)))
            byLevel[static_cast<int>(scene.subject.heatOf(cube * pod::kChipsInCube + chip))] |=
                ChipBits{1} << chip;
        for (int level = 0; level < kImpactLevels; ++level) {
            if (byLevel[level] == 0) continue;
            const bool hides = hideAFailure(scene, cube, byLevel[level]);
            fillings[cube].push_back(
                {byLevel[level],
                 jobLook(heatColour(static_cast<Impact::Level>(level)), hides ? 0.4 : 1)});
        }
    }
}

SolidLook podGhostLook(const Ghost& ghost, bool overlaps) {
    const QColor colour = ghostColour(ghost.kind);
    const bool faint = ghost.kind == Ghost::Kind::Former || ghost.kind == Ghost::Kind::Spare;
    if (!overlaps && !faint && ghost.kind != Ghost::Kind::Reservation)
        return jobLook(mixed(colour, colours().paper, 0.25));
    SolidLook look{.colour = seeThrough(colour, faint ? 0.08 : 0.16),
                   .outline = {colour, faint ? 1.6 : 3.2},
                   .pass = SolidLook::Pass::Ghost,
                   .gap = ghost.kind == Ghost::Kind::Reservation ? -0.12 : 0,
                   .ruled = false};
    if (ghost.kind == Ghost::Kind::Reservation || ghost.kind == Ghost::Kind::Spare)
        look.hatch = seeThrough(colour, 0.5);
    return look;
}

/// A cube that is not whole keeps its free chips as dots, so that it never looks like a spare.
void addFreeFilling(const PodScene& scene, int cube, ChipBits free, CubeFillings& fillings) {
    const bool whole = free == kEveryChip && !scene.broken.contains(cube);
    const bool bold = scene.viewing.options.freeSpace && scene.focus().showsRacks();
    if (free == 0 || (!whole && !bold && !scene.cubes[cube].body.isOpen())) return;
    SolidLook look =
        jobLook(bold ? colours().freeSpace : mixed(colours().freeUnit, colours().background, 0.55),
                hideAFailure(scene, cube, free) ? 0.4 : 1);
    if (!bold) look.outline = {colours().freeLink, 1.2};
    if (!bold) look.rank = Prominence::Glass;
    if (whole && scene.cubes[cube].body.spread == 0) look.name = "free";
    fillings[cube].push_back({free, std::move(look)});
}

} // namespace

bool marksNeedRacks(const Marks& marks) {
    return !marks.blockingJobs.empty() || !marks.blockingParts.empty() ||
           std::ranges::any_of(marks.ghosts, [](const Ghost& ghost) {
               return ghost.kind != Ghost::Kind::Former && ghost.kind != Ghost::Kind::Spare;
           });
}

std::vector<Ghost> podGhostsOf(const PodScene& scene) {
    std::vector<Ghost> ghosts = scene.subject.marks().ghosts;
    // A swap shows where a job ran before, and better.
    std::erase_if(ghosts, [&](const Ghost& ghost) {
        const RunningJob* job = scene.subject.selectedJob();
        if (ghost.kind == Ghost::Kind::Former && job &&
            std::ranges::count(scene.viewing.swaps, job->job, &CubeSwap::job) > 0)
            return true;
        return !scene.focus().showsRacks() && ghost.kind != Ghost::Kind::Spare;
    });
    const PlacementPtr& largest = scene.snapshot().largestFit;
    if (scene.viewing.options.freeSpace && scene.focus().showsRacks() && largest)
        ghosts.push_back({Ghost::Kind::FreeBox, *largest,
                          ("Largest slice that fits\n" + sliceCaption(*largest)).toStdString()});
    return ghosts;
}

std::vector<std::vector<CubeFilling>> cubeFillingsOf(const PodScene& scene) {
    CubeFillings fillings(scene.cubes.size());
    const bool marked = scene.focus().showsRacks() &&
                        (scene.viewing.options.freeSpace || marksNeedRacks(scene.subject.marks()));
    if (scene.subject.hasHeat())
        addHeatFillings(scene, fillings);
    else
        addJobFillings(scene, marked, fillings);
    std::vector<ChipBits> free = scene.snapshot().available.words();
    if (scene.subject.hasHeat()) std::ranges::fill(free, 0);
    for (const Ghost& ghost : podGhostsOf(scene)) {
        forEachCubeIn(scene.machine, ghost.placement.parts, [&](int cube, ChipBits chips) {
            SolidLook look = podGhostLook(ghost, (chips & ~free[cube]) != 0);
            if (look.pass == SolidLook::Pass::Solid) free[cube] &= ~chips;
            fillings[cube].push_back({chips, std::move(look)});
        });
    }
    for (int cube = 0; cube < std::ssize(fillings); ++cube) {
        addFreeFilling(scene, cube, free[cube], fillings);
        if (const ChipBits down = chipsDownIn(scene, cube)) {
            SolidLook look = jobLook(colours().failure);
            if (down == kEveryChip || scene.cubes[cube].body.spread > 0) look.name = "down";
            fillings[cube].push_back({down, std::move(look)});
        }
    }
    return fillings;
}

} // namespace toroscope
