#include "ui/views/machine/scene_builder.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/callouts.h"
#include "ui/views/machine/ghosts.h"
#include "ui/views/machine/inset.h"
#include "ui/views/machine/job_level.h"
#include "ui/views/machine/line_level.h"
#include "ui/views/machine/overview.h"
#include "ui/views/machine/tiles.h"
#include "ui/views/machine/trial_picture.h"
#include "ui/views/machine/unit_level.h"
#include "ui/views/machine/weave_places.h"

#include <cmath>

namespace toroscope {
namespace {

/// The level that can be drawn of this machine and selection, and what it is about.
struct Focus {
    Level level = Level::Jobs;
    std::optional<Weave> weave{};
};

Focus focusOf(const Subject& subject, const Viewing& viewing) {
    const Level level = viewing.opening.level;
    // A grid is here only to be unfolded, even before that has begun.
    if (auto grid = subject.machine().grid() ? Weave::ofMachine(subject.machine()) : std::nullopt)
        return {Level::Job, std::move(grid)};
    if (viewing.opening.openness == 0) return {};
    if (level == Level::Job) {
        auto weave = weaveToShow(subject, viewing);
        return {weave ? level : Level::Jobs, std::move(weave)};
    }
    return {level == Level::Layers || subject.machine().lines() ? level : Level::Jobs};
}

/// Under a heading, and clear of the legend.
QMarginsF marginsOf(const Viewing& viewing) {
    QMarginsF margins = viewing.options.legend ? legendRoom(viewing.viewport) : QMarginsF();
    const Level level = viewing.opening.level;
    const double headed = level >= Level::Job    ? viewing.opening.openness
                          : level == Level::Jobs ? viewing.freeness
                                                 : 0;
    margins.setTop(legendTextSize(viewing.viewport) * 2.2 * eased(headed));
    return margins;
}

Lattice latticeOf(const Subject& subject, const Viewing& viewing, Level level) {
    SceneOptions options = viewing.options;
    if (level >= Level::Job) options.slice.reset();
    if (level != Level::Jobs) options.explode *= 1 - eased(viewing.opening.openness);
    Lattice lattice(subject.machine(), options, viewing.ringBlend);
    const QRectF room = QRectF({}, viewing.viewport) - marginsOf(viewing);
    if (level == Level::Layers)
        lattice.spreadLayers(eased(viewing.opening.openness),
                             room.width() / std::max(1.0, room.height()));
    return lattice;
}

Framing framingOf(const Viewing& viewing, const Focus& focus, const Lattice& lattice, double open) {
    Framing framing{.halfExtent = lattice.halfExtent(),
                    .viewport = viewing.viewport,
                    .keptFree = marginsOf(viewing)};
    if (viewing.trialApart > 0) {
        const double text = legendTextSize(viewing.viewport);
        const QMarginsF left(text * 0.7, text * 5, viewing.viewport.width() * 0.45, text * 8);
        framing.keptFree += (left - framing.keptFree) * viewing.trialApart;
    }
    if (focus.level == Level::Line) {
        framing.keptFree.setTop(
            std::lerp(framing.keptFree.top(), viewing.viewport.height() * kLineShare, open));
        framing.keptFree += QMarginsF(0, 0, 0, 18 * open);
    }
    if (focus.level != Level::Job && focus.level != Level::Unit) return framing;
    const Framing close =
        focus.weave
            ? framing.around(WeavePlaces(lattice, *focus.weave, viewing.opening.unfolding).extent(),
                             0.3, {})
            : framing.around(unitLevelExtent(lattice, viewing.unit), 0, {});
    framing.middle = close.middle * open;
    framing.magnification = 1 / std::lerp(1.0, 1 / close.magnification, open);
    return framing;
}

/// Keeps a machine that has been zoomed or moved from showing behind the legend.
void blankLegendRoom(Scene& scene, const QMarginsF& kept) {
    const QSizeF size = scene.viewport;
    const QRectF box = kept.left() > 0
                           ? QRectF(0, 0, kept.left(), size.height())
                           : QRectF(0, size.height() - kept.bottom(), size.width(), kept.bottom());
    const Camera& camera = scene.sketch(Layer::Inset).camera();
    const double behind = kept.left() / camera.scale + 0.1;
    scene.sketch(Layer::Inset)
        .quad(camera.pointAt(box.center()) - camera.toward * behind,
              camera.right * (box.width() / 2 / camera.scale),
              camera.up * (box.height() / 2 / camera.scale), colours().background);
}

void drawLevel(Scene& scene, const Subject& subject, const Viewing& viewing, const Focus& focus) {
    switch (focus.level) {
    case Level::Job:
        if (const RunningJob* job = focus.weave->job())
            drawLocator(scene, subject, job->placement->units(),
                        jobColour(subject.snapshot(), job->job));
        return drawJobLevel(scene, subject, viewing, *focus.weave);
    case Level::Line:
        return drawLineLevel(scene, subject, viewing,
                             framingOf(viewing, focus, scene.lattice, 1).cameraFor({}));
    case Level::Unit:
        drawLocator(scene, subject, {viewing.unit}, unitColour(subject, viewing.unit));
        return drawUnitLevel(scene, subject, viewing);
    default: break;
    }
    if (const Ghost* aside = ghostAside(scene, subject); aside && !viewing.pickingByHand)
        scene.hasGhostAside = drawLocator(scene, subject, aside->placement.units(),
                                          mixed(ghostColour(aside->kind), colours().paper, 0.35),
                                          qText(aside->label).simplified());
    else if (viewing.trialApart == 0)
        drawHeadOfQueue(scene, subject);
    drawOverview(scene, subject, viewing);
    drawTrialApart(scene, subject, viewing);
    if (viewing.opening.level == Level::Job && viewing.options.level == Level::Job &&
        subject.machine().lines())
        scene.heading = "Click a running job to see its cables";
}

} // namespace

Framing framingOf(const Subject& subject, const Viewing& viewing) {
    const Focus focus = focusOf(subject, viewing);
    return framingOf(viewing, focus, latticeOf(subject, viewing, focus.level),
                     eased(viewing.opening.openness));
}

Scene buildScene(const Subject& subject, const Viewing& viewing) {
    Scene scene;
    scene.viewport = viewing.viewport;
    if (subject.empty()) return scene;
    const Focus focus = focusOf(subject, viewing);
    const QMarginsF kept = marginsOf(viewing);
    scene.lattice = latticeOf(subject, viewing, focus.level);
    scene.camera = framingOf(viewing, focus, scene.lattice, eased(viewing.opening.openness))
                       .cameraFor(viewing.pose);
    scene.layers.fill(Sketch(scene.camera));
    if (focus.level == Level::Layers) {
        // From where layers are seen, a solid would look flat.
        Camera aslant = usualCamera();
        aslant.centre = scene.camera.centre;
        aslant.scale = scene.camera.scale;
        scene.sketch(Layer::Inset) = Sketch(aslant);
    }
    scene.room = QRectF({}, viewing.viewport) - kept;
    if (viewing.trialApart > 0)
        scene.room =
            QRectF({}, viewing.viewport) - QMarginsF(0, kept.top(), 0, scene.textSize() * 6.5);
    if (kept.left() > 0 && viewing.trialApart == 0)
        scene.column = QRectF(8, kept.top() + 8, kept.left() - 14,
                              viewing.viewport.height() - kept.top() - scene.textSize() * 13);
    const bool moved = viewing.pose.zoom > 1 || viewing.pose.target != Vec3();
    const bool blanked =
        moved && viewing.options.legend && focus.level != Level::Line && viewing.trialApart == 0;
    if (blanked) blankLegendRoom(scene, kept);
    if (scene.lattice.isTiled()) {
        drawTiles(scene, subject, viewing);
        return scene;
    }
    scene.cover = CoverMap(scene.camera, scene.viewport);
    drawLevel(scene, subject, viewing, focus);
    if (subject.hasHeat() && focus.level >= Level::Job) {
        // Parts have the colours of their heat, and no longer those of their jobs.
        if (!focus.weave) scene.legend.clear();
        std::ranges::copy(legendOf(subject, viewing.options), std::back_inserter(scene.legend));
    }
    if (blanked)
        std::erase_if(scene.labels, [&](const SceneLabel& label) {
            return !label.inset && !scene.room.contains(label.at);
        });
    placeCallouts(scene, viewing.font);
    return scene;
}

} // namespace toroscope
