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

void entitle(Scene& scene, const Vec3& middle, const QString& title, const QColor& colour) {
    double top = scene.viewport.height();
    for (const Vec3& corner : silhouetteOf(scene.camera, middle, scene.lattice.halfBlock()))
        top = std::min(top, scene.camera.project(corner).y());
    const QPointF at(scene.camera.project(middle).x(), top - scene.textSize());
    const QPointF reach(scene.textSize() * 0.35 * title.size(), 0);
    scene.labels.push_back(
        {at, title, scene.textSize() * 1.1, colour, true, scene.viewport.width() / 2 - 8});
    scene.cover.reserve(at - reach, at + reach);
}

void drawTakenLinks(Scene& scene, const Subject& subject, const std::vector<PartId>& links,
                    const Vec3& offset) {
    constexpr std::size_t kMostLinks = 48;
    std::vector<QPointF> middles;
    for (const PartId link : std::span(links).first(std::min(links.size(), kMostLinks))) {
        Path path = courseOf(scene, subject.machine(), link);
        for (Vec3& point : path)
            point = point + offset;
        drawLink(scene, subject, link, path, linkPen(subject, link, 3.5), Layer::Over);
        middles.push_back(scene.camera.project(pointOn(path, 0.5)));
    }
    scene.callouts.push_back({"Links in the way", colours().ink, {middles}});
}

} // namespace

bool triesHeadApart(const Subject& subject, const SceneOptions& options) {
    return !subject.empty() && options.freeSpace && openingFor(options).level == Level::Jobs &&
           !options.slice && canTryHead(subject.snapshot()) &&
           std::ranges::count(subject.machine().dims(), 1) == 0;
}

void drawTrialApart(Scene& scene, const Subject& subject, const Viewing& viewing) {
    if (viewing.trialApart == 0) return;
    const Vec3 offset = scene.camera.right * (scene.viewport.width() / 2 / scene.camera.scale *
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
    std::vector<QPointF> faces;
    int taken = 0;
    for (const auto& [job, units] : clashes) {
        SolidLook look = jobLook(unitColour(subject, units.front()));
        look.hatch = seeThrough(textColourOn(look.colour), 0.4);
        if (job) look.name = jobCaption(subject, *job);
        look.numbersPieces = false;
        for (const auto& piece : solids.add(units, look))
            faces.insert(faces.end(), piece.begin(), piece.end());
        taken += static_cast<int>(units.size());
    }
    scene.callouts.push_back({"It needs this\n" + shapeCaption(subject.machine(), nearest), wish,
                              solids.add(nearest.units(), {.colour = seeThrough(wish, 0.14),
                                                           .outline = {wish, 2.6},
                                                           .pass = SolidLook::Pass::Glass,
                                                           .gap = 0.02,
                                                           .rank = Prominence::Glass})});
    solids.draw(SolidLook::Pass::Solid);
    solids.draw(SolidLook::Pass::Glass);
    solids.label();
    if (taken > 0)
        scene.callouts.push_back(
            {"In the way\n" + unitsCaption(taken) + " taken", colours().ink, {faces}});
    else
        drawTakenLinks(scene, subject, links, offset);
}

} // namespace toroscope
