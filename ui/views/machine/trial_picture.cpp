#include "ui/views/machine/trial_picture.h"

#include "ui/model/palette.h"
#include "ui/views/machine/cables.h"
#include "ui/views/machine/floor.h"
#include "ui/views/machine/overview.h"
#include "ui/views/machine/solids.h"
#include "ui/views/picture/captions.h"

#include <map>

namespace toroscope {
namespace {

/// Above the machine that stands there, or with a `line` above 0, that many lines below it.
void entitle(Scene& scene, const Vec3& middle, const QString& title, const QColor& colour,
             int line = 0) {
    const auto heightOf = [&](const Vec3& corner) { return scene.camera.project(corner).y(); };
    const auto [top, bottom] = std::ranges::minmax(
        silhouetteOf(scene.camera, middle, scene.lattice.halfBlock()), {}, heightOf);
    const double size = scene.textSize();
    const QPointF at(scene.camera.project(middle).x(),
                     line > 0 ? heightOf(bottom) + size * 1.4 * line : heightOf(top) - size);
    scene.labels.push_back(
        {at, title, size * 1.1, colour, line == 0, scene.viewport.width() * 0.44});
    for (int letter = 0; letter <= title.size(); letter += 2)
        scene.cover.blot(at + QPointF((letter - title.size() / 2.0) * size * 0.7, 0), size);
}

} // namespace

bool triesHeadApart(const Subject& subject, const SceneOptions& options) {
    return !subject.empty() && options.freeSpace && openingFor(options).level == Level::Jobs &&
           !options.slice && canTryHead(subject.snapshot()) &&
           std::ranges::count(subject.machine().dims(), 1) == 0;
}

void drawTrialApart(Scene& scene, const Subject& subject, const Viewing& viewing) {
    if (viewing.trialApart == 0) return;
    const Vec3 offset = scene.camera.right * (scene.viewport.width() * 0.47 / scene.camera.scale *
                                              viewing.pose.zoom * viewing.trialApart);
    drawFrame(scene.sketch(), offset, scene.lattice.halfBlock(), {colours().freeLink});
    if (viewing.trialApart < 1 || !subject.snapshot().head) return;
    const QColor wish = ghostColour(Ghost::Kind::Candidate);
    entitle(scene, {}, "The free space", ghostColour(Ghost::Kind::FreeBox));
    entitle(scene, offset,
            "Waiting job " + jobCaption(subject, *subject.snapshot().head) + ", at its best place",
            wish);
    if (!viewing.trial || !viewing.trial->nearest) return;

    const Placement& nearest = *viewing.trial->nearest;
    Lattice lattice = scene.lattice;
    lattice.shrinkTo(offset, 1);
    Solids solids(scene, lattice);
    std::map<std::optional<JobId>, std::vector<PartId>> clashes;
    std::vector<PartId> links;
    for (const PartId part : subject.snapshot().available.missing(nearest.parts).ids()) {
        const RunningJob* holder = subject.holderOf(part);
        (subject.machine().isUnit(part)
             ? clashes[holder ? std::optional(holder->job) : std::nullopt]
             : links)
            .push_back(part);
    }

    int taken = 0;
    for (const auto& [job, units] : clashes) {
        SolidLook look = jobLook(unitColour(subject, units.front()));
        look.hatch = seeThrough(textColourOn(look.colour), 0.4);
        if (job) look.name = jobCaption(subject, *job);
        look.numbersPieces = false;
        solids.add(units, look);
        taken += static_cast<int>(units.size());
    }
    const auto pieces = solids.add(nearest.units(), {.colour = seeThrough(wish, 0.14),
                                                     .outline = {wish, 2.6},
                                                     .pass = SolidLook::Pass::Glass,
                                                     .gap = 0.02,
                                                     .rank = Prominence::Glass});
    solids.draw(SolidLook::Pass::Solid);
    solids.draw(SolidLook::Pass::Glass);
    solids.label();
    entitle(scene, offset,
            "Violet: the " + shapeCaption(subject.machine(), nearest) + " that it needs", wish, 1);
    int line = 2;
    if (pieces.size() > 1)
        entitle(scene, offset, QString("Switches would join its %1 pieces").arg(pieces.size()),
                wish, line++);
    if (taken > 0)
        entitle(scene, offset, "Hatched: " + unitsCaption(taken) + " in its way", colours().ink,
                line);
    else
        scene.callouts.push_back({"Links in the way",
                                  colours().ink,
                                  {drawLinksInTheWay(scene, subject, links, 3.5, offset)}});
}

} // namespace toroscope
