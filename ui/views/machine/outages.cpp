#include "ui/views/machine/outages.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/cables.h"
#include "ui/views/machine/overview.h"
#include "ui/views/machine/rewiring.h"
#include "ui/views/picture/captions.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

/// The link's course, or the same on a face of its units, if that is in sight.
std::optional<Path> courseInSight(const Scene& scene, const Machine& machine, PartId link) {
    const int axis = machine.lines()->placeOfLink(link).line.axis;
    const auto [low, high] = unitsAtEndsOf(machine, link);
    for (const int turn : {0, 1, 2}) {
        Path path = courseOf(scene, machine, link);
        if (turn > 0) {
            const int face = (axis + turn) % 3;
            const Vec3 out =
                Vec3::along(face, scene.camera.facing(face) * scene.lattice.halfUnit()[face]);
            const Vec3 bulge = Vec3::along((axis + 3 - turn) % 3, path.size() > 2 ? 0.3 : 0);
            path = arcBetween(scene.lattice.centreOf(low) + out, scene.lattice.centreOf(high) + out,
                              bulge, 8);
        }
        if (std::ranges::none_of(std::array{0.2, 0.5, 0.8}, [&](double share) {
                return scene.cover.hides(pointOn(path, share));
            }))
            return path;
    }
    return std::nullopt;
}

bool showsFaceOf(const Scene& scene, PartId unit, Vec3& face) {
    for (const int axis : {1, 0, 2}) {
        face = scene.lattice.centreOf(unit) +
               Vec3::along(axis, scene.camera.facing(axis) * scene.lattice.halfUnit()[axis] * 0.9);
        if (std::abs(scene.camera.toward[axis]) > 0.3 && !scene.cover.hides(face)) return true;
    }
    return false;
}

/// Whose it was: one line. `failure` is as failureOf gives it.
QString ownerText(const Subject& subject, PartId part, const Step* failure) {
    if (!subject.isDown(part))
        return "Drains job " + jobCaption(subject, subject.holderOf(part)->job);
    if (!failure) return "Down";
    const bool shared = subject.machine().sharesLinks() && !subject.machine().isUnit(part);
    if (!failure->isAboutJob()) return shared ? "Failed" : "Failed while free";
    const QString job = "job " + jobCaption(subject, failure->job);
    return shared ? "Failed, and cut off " + job : "Failed; was " + job + "’s";
}

/// Where a link runs, whose it was, and what became of that job if it is still running.
QString outageStory(const Subject& subject, PartId part) {
    const Machine& machine = subject.machine();
    QString text = partCaption(machine, part);
    if (machine.lines() && !machine.isUnit(part)) {
        const auto [low, high] = unitsAtEndsOf(machine, part);
        text +=
            "\nFrom unit " + qText(machine.partName(low)) + " to " + qText(machine.partName(high));
    }
    const Step* stop = subject.isDown(part) ? failureOf(subject.snapshot(), part) : nullptr;
    text += '\n' + ownerText(subject, part, stop);
    const RunningJob* again =
        stop && stop->placement ? subject.snapshot().find(stop->job) : nullptr;
    if (!again) return text;
    const bool inPlace = again->placement->units() == stop->placement->units();
    return text + "\nThe job restarted " + (inPlace ? "in place" : "elsewhere");
}

/// A switch of a tree or a pod lies on no line, so is only counted in the legend.
bool hasPlaceInBlock(const Machine& machine, PartId part) {
    return machine.isUnit(part) || machine.lines() != nullptr;
}

/// Few enough to be named where they stand.
constexpr std::size_t kMostNamed = 2;

/// Returns whether it can be seen.
bool drawOutage(Scene& scene, const Subject& subject, const Cutaway& cutaway, PartId part) {
    const Machine& machine = subject.machine();
    const Lattice& lattice = scene.lattice;
    const auto ends = unitsAtEndsOf(machine, part);
    const bool selected = part == subject.selectedPart();
    if (!selected && (cutaway.takes(ends[0]) || cutaway.takes(ends[1]))) return false;
    if (machine.isUnit(part)) {
        Vec3 face;
        if (!showsFaceOf(scene, part, face)) return false;
        scene.outageSigns.push_back({part, scene.camera.project(face)});
        return true;
    }
    if (lattice.spread() > 0 && lattice.cellOf(ends[0])[2] != lattice.cellOf(ends[1])[2]) {
        // It runs from one layer to another, so both its ends are marked.
        for (const PartId end : ends) {
            const Vec3 foot = lattice.centreOf(end);
            drawLink(scene, subject, part, {foot, foot + Vec3::along(2, 1.4)}, {}, Layer::Over);
        }
        return true;
    }
    const auto path = courseInSight(scene, machine, part);
    if (!path) return false;
    drawLink(scene, subject, part, *path, {{}, selected ? 5.0 : 0.0, 4}, Layer::Over);
    if (selected && lattice.spread() == 0) {
        // A plumb line says where in the depth it is.
        Vec3 foot = lattice.centreOf(ends[0]);
        foot[2] = -lattice.halfBlock()[2];
        drawDashed(scene.sketch(), {lattice.centreOf(ends[0]), foot}, {colours().failure});
    }
    for (const PartId end : ends) {
        const bool named = selected || subject.snapshot().outages.size() <= kMostNamed;
        if (!named || scene.wired || (subject.holderOf(end) && !cutaway.takes(end))) continue;
        const Vec3 centre = lattice.centreOf(end);
        scene.sketch(Layer::Over).box(centre, 0.17, unitColour(subject, end));
        scene.sketch(Layer::Over).boxEdges(centre, 0.17, {colours().ink});
    }
    return true;
}

} // namespace

Cutaway::Cutaway(const Scene& scene, const Subject& subject) : m_scene(scene) {
    const auto part = subject.selectedPart();
    if (!part || subject.healthOf(*part) == Health::Working || scene.wired ||
        scene.lattice.spread() > 0 || !hasPlaceInBlock(subject.machine(), *part))
        return;
    m_part = part;
    const auto [low, high] = unitsAtEndsOf(subject.machine(), *part);
    for (int axis = 0; axis < 3; ++axis) {
        const double facing = scene.camera.facing(axis);
        m_corner[axis] = std::min(scene.lattice.centreOf(low)[axis] * facing,
                                  scene.lattice.centreOf(high)[axis] * facing);
    }
}

bool Cutaway::takes(PartId unit) const {
    if (!m_part || unit == m_part) return false;
    const Vec3 centre = m_scene.lattice.centreOf(unit);
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
        return centre[axis] * m_scene.camera.facing(axis) > m_corner[axis] - 0.01;
    });
}

int drawOutages(Scene& scene, const Subject& subject, const Cutaway& cutaway, bool busy) {
    constexpr std::size_t kMostCards = 3;
    const auto chosen = subject.selectedPart();
    const bool singledOut = chosen && subject.healthOf(*chosen) != Health::Working &&
                            !scene.wired && scene.lattice.spread() == 0;
    std::vector<PartId> hidden;
    int leftOut = 0;
    for (const auto& [part, until] : subject.snapshot().outages) {
        if (std::ranges::count(scene.outageSigns, part, &OutageSign::part) > 0) continue;
        if (!hasPlaceInBlock(subject.machine(), part)) {
            leftOut += subject.isDown(part) ? 1 : 0;
            continue;
        }
        const auto [low, high] = unitsAtEndsOf(subject.machine(), part);
        const bool aside = singledOut || (busy && !subject.isBlockingPart(part));
        const bool wanted =
            (!aside || part == chosen) && scene.lattice.inSlice(low) && scene.lattice.inSlice(high);
        if (wanted && drawOutage(scene, subject, cutaway, part)) continue;
        if (wanted) hidden.push_back(part);
        leftOut += subject.isDown(part) ? 1 : 0;
    }
    const double line = scene.textSize() * 1.3;
    for (const PartId part : latestFailed(subject.snapshot(), hidden, kMostCards)) {
        const QRectF box(scene.column.topLeft(), QSizeF(scene.column.width(), 3 * line + 8));
        if (!scene.column.contains(box)) break;
        scene.callouts.push_back(
            {partCaption(subject.machine(), part) + '\n' +
                 ownerText(subject, part, failureOf(subject.snapshot(), part)) +
                 "\nInside: click to open up",
             colours().failure,
             {},
             part,
             box});
        scene.column.setTop(box.bottom() + 5);
    }
    return leftOut;
}

void nameOutages(Scene& scene, const Subject& subject) {
    std::optional<PartId> last;
    for (const auto& [part, at] : scene.outageSigns) {
        if (part != subject.selectedPart() && scene.outageSigns.size() > kMostNamed) continue;
        if (std::exchange(last, part) != part)
            scene.callouts.push_back({outageStory(subject, part), colours().failure, {}, part});
        scene.callouts.back().pieces.push_back({at});
    }
}

} // namespace toroscope
