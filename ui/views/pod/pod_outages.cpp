#include "ui/views/pod/pod_outages.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/rewiring.h"
#include "ui/views/machine/solids.h"
#include "ui/views/picture/captions.h"
#include "ui/views/pod/pod_scene.h"
#include "ui/views/pod/pod_text.h"

#include <algorithm>
#include <set>

namespace toroscope {
namespace {

std::optional<int> cubeOfPart(const PodMachine& machine, PartId part) {
    if (machine.isUnit(part)) return pod::cubeOf(part);
    const auto link = machine.linkOf(part);
    return link ? std::optional(link->cube) : std::nullopt;
}

/// At a top corner of the cube's rack, or of the cube itself while it is out.
void addCubeSign(PodScene& scene, int cube, PodSign::Kind kind, std::optional<PartId> part) {
    const CubeBody& body = scene.cubes[cube].body;
    const double pixels = body.chip * scene.sheet.scale;
    const bool out = scene.layout.cubes[cube].out;
    if (body.spread > 0 || (!out && !scene.focus().showsRacks())) return;
    const double radius = std::clamp(pixels * (0.95 + 0.6 * body.flatness), 4.5, 11.0);
    const bool top = kind != PodSign::Kind::Blocker;
    QPointF at = scene.pixelOfCube(cube) + QPointF(2.3, top ? -2.3 : 2.3) * pixels;
    if (!out && !scene.layout.racks.isEmpty()) {
        const QRectF rack = scene.pixelsOf(scene.layout.rackOf(cube));
        at =
            (top ? rack.topRight() : rack.bottomRight()) + QPointF(-0.8, top ? 0.8 : -0.8) * radius;
    }
    scene.signs.push_back({kind, at, radius, part});
}

/// It sticks out of its face, and is drawn over the cube if that face is at the back.
void drawBrokenLink(PodScene& scene, const pod::OpticalLink& link) {
    const CubeBody& body = scene.cubes[link.cube].body;
    const double pixels = body.chip * scene.sheet.scale;
    if (pixels < 4) return;
    const Vec3 port = body.portOf(link);
    const Vec3 out = Vec3::along(pod::axisOfSwitch(link.ocs), body.chip * (link.plus ? 1 : -1));
    const std::array path{port, port + out};
    Sketch& sketch = scene.sketch(PodLayer::Over);
    sketch.tube(path, {colours().failure, std::clamp(pixels * 0.3, 2.7, 5.0)});
    sketch.ball(path.back(), {colours().failure, std::clamp(pixels * 0.75, 5.0, 13.0)});
    scene.addCourse(scene.machine.partOf(link), scene.turned, path, true);
}

/// A red spot on every cube of a torus, on whichever of the two faces is in sight.
void drawLostLinks(PodScene& scene) {
    for (const int ocs : scene.switchesDown) {
        const bool plus = scene.turned.facing(pod::axisOfSwitch(ocs)) > 0;
        for (int cube = 0; cube < std::ssize(scene.cubes); ++cube) {
            const pod::OpticalLink link{cube, ocs, plus};
            if (!scene.subject.holderOf(scene.machine.partOf(link))) continue;
            const CubeBody& body = scene.cubes[cube].body;
            const double width = std::min(body.chip * scene.sheet.scale * 0.7, 12.0);
            const Camera& camera = scene.turned;
            for (const auto& [size, colour] :
                 {std::pair(width * 0.5 + 1.2, colours().paper), {width * 0.5, colours().failure}})
                scene.sketch(PodLayer::Over)
                    .disc(body.portOf(link) + camera.toward * (20 - size),
                          camera.right * (size / camera.scale), camera.up * (size / camera.scale),
                          colour);
        }
    }
}

QString downTitle(const PodScene& scene, const std::vector<PartId>& parts) {
    return withCapital(qText(partNames(scene.machine, parts))) + " down";
}

void noteSwap(PodScene& scene, const CubeSwap& swap) {
    const bool torus = scene.focus().shows == PodFocus::Shows::Torus;
    const QString broken = qText(pod::cubeName(swap.broken));
    const QString spare = qText(pod::cubeName(swap.spare));
    const QString job = jobCaption(scene.subject, swap.job);
    const QPointF from = scene.pixelOfCube(swap.broken);
    const QPointF to = scene.pixelOfCube(swap.spare);
    // From edge to edge, so as to cover neither name.
    const auto edgeOf = [&](int cube, QPointF centre, QPointF other) {
        QLineF way(centre, other);
        way.setLength(
            std::min(way.length() * 0.3, scene.cubes[cube].body.chip * scene.sheet.scale * 1.9));
        return way.p2();
    };
    const QPointF atBroken = edgeOf(swap.broken, from, to);
    const QPointF atSpare = edgeOf(swap.spare, to, from);
    if (torus) {
        const CubeBody& body = scene.cubes[swap.spare].body;
        drawChipBlock(scene.sketch(PodLayer::Out), body, blocksOfChips(kEveryChip, false).front(),
                      {.colour = Qt::transparent,
                       .outline = {ghostColour(Ghost::Kind::Chosen), 5},
                       .gap = -0.1,
                       .ruled = false});
        scene.arrows.push_back(
            {atSpare, atBroken, colours().failure, broken + " out, " + spare + " in"});
        const double below = scene.cubes[swap.broken].body.chip * scene.sheet.scale * 3.1;
        scene.labels.push_back({from + QPointF(0, below + scene.lettering()), broken + ", broken",
                                scene.lettering(1.1), colours().failure, true});
    } else {
        scene.arrows.push_back({atBroken, atSpare, colours().good, spare + " replaces " + broken});
    }
    scene.notes.push_back({downTitle(scene, scene.broken.at(swap.broken)),
                           swap.keptTheRest ? "Job " + job + " restarted, with spare cube " +
                                                  spare + " in the place of " + broken + '.'
                                            : "Job " + job + " lost cube " + broken +
                                                  ", and restarted on other cubes.",
                           colours().failure, std::nullopt, scene.broken.at(swap.broken).front()});
}

void noteBrokenCube(PodScene& scene, int cube) {
    const PartId part = scene.broken.at(cube).front();
    QString text = "No torus can use cube " + qText(pod::cubeName(cube)) + '.';
    const bool selected = scene.subject.selectedPart() &&
                          cubeOfPart(scene.machine, *scene.subject.selectedPart()) == cube;
    if (const Step* stop = selected ? failureOf(scene.snapshot(), part) : nullptr;
        stop && stop->isAboutJob())
        text = "It stopped job " + jobCaption(scene.subject, stop->job) + ". " + text;
    scene.notes.push_back(
        {downTitle(scene, scene.broken.at(cube)), text, colours().failure, std::nullopt, part});
}

void noteFailedSwitches(PodScene& scene) {
    std::vector<PartId> parts;
    parts.reserve(scene.switchesDown.size());
    for (const int ocs : scene.switchesDown)
        parts.push_back(scene.machine.partOfSwitch(ocs));
    scene.notes.push_back({downTitle(scene, parts), lostLinksSentence(scene.snapshot()),
                           colours().failure, std::nullopt, parts.front()});
}

/// The selected failure's or job's swap, or else the latest.
const CubeSwap* swapToTell(const PodScene& scene, std::optional<int> chosenCube) {
    if (!scene.focus().showsRacks()) return scene.focus().swap ? &*scene.focus().swap : nullptr;
    if (scene.viewing.options.freeSpace || scene.subject.hasHeat()) return nullptr;
    const RunningJob* job = scene.subject.selectedJob();
    const auto& swaps = scene.viewing.swaps;
    const auto found = std::ranges::find_if(swaps, [&](const CubeSwap& swap) {
        return chosenCube ? swap.broken == chosenCube
               : job      ? swap.job == job->job
                          : scene.subject.marks().empty();
    });
    return found == swaps.end() ? nullptr : &*found;
}

} // namespace

void drawPodOutages(PodScene& scene) {
    constexpr std::size_t kMostNoted = 2;
    const Subject& subject = scene.subject;
    const PodMachine& machine = scene.machine;
    const bool inSwitch = scene.focus().shows == PodFocus::Shows::Switch;
    for (const auto& [cube, parts] : scene.broken) {
        if (inSwitch) break;
        addCubeSign(scene, cube, PodSign::Kind::Down, parts.front());
        for (const PartId part : parts)
            if (const auto link = machine.linkOf(part)) drawBrokenLink(scene, *link);
    }
    std::set<int> signedCubes;
    for (const auto& [part, until] : scene.snapshot().outages)
        if (const auto cube = cubeOfPart(machine, part);
            cube && !scene.broken.contains(*cube) && signedCubes.insert(*cube).second)
            addCubeSign(scene, *cube, PodSign::Kind::Draining, part);
    signedCubes.clear();
    for (const PartId part : subject.marks().blockingParts)
        if (const auto cube = cubeOfPart(machine, part);
            cube && scene.focus().showsRacks() && signedCubes.insert(*cube).second)
            addCubeSign(scene, *cube, PodSign::Kind::Blocker, std::nullopt);
    if (!scene.hasArrived()) return;

    if (scene.focus().showsRacks()) drawLostLinks(scene);
    std::optional<int> chosen;
    if (const auto part = subject.selectedPart(); part && subject.isDown(*part))
        chosen = cubeOfPart(machine, *part);
    if (scene.focus().shows == PodFocus::Shows::Cube && scene.broken.contains(scene.focus().cube))
        chosen = scene.focus().cube;
    const CubeSwap* swap = swapToTell(scene, chosen);
    if (swap && !scene.broken.contains(swap->broken)) swap = nullptr;
    if (swap) noteSwap(scene, *swap);
    if (chosen && !swap) noteBrokenCube(scene, *chosen);
    if (!scene.switchesDown.empty()) noteFailedSwitches(scene);
    if (!scene.focus().showsRacks() || chosen || scene.broken.size() > kMostNoted) return;
    for (const auto& [cube, parts] : scene.broken)
        if (!swap || swap->broken != cube) noteBrokenCube(scene, cube);
}

} // namespace toroscope
