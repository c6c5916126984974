#include "ui/views/cluster/cluster_scene.h"

#include "core/machine/group_text.h"
#include "ui/model/palette.h"
#include "ui/views/cluster/lettering.h"
#include "ui/views/machine/annotations.h"
#include "ui/views/machine/callouts.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>
#include <set>

namespace toroscope {
namespace {

/// Of no more than `most` of the placement's units, evenly spread.
std::vector<QPointF> spotsOfUnits(const ClusterSheet& sheet, const Placement& placement, int most) {
    const std::vector<PartId> units = placement.units();
    const std::size_t count = std::min<std::size_t>(units.size(), most);
    std::vector<QPointF> spots(count);
    for (std::size_t sample = 0; sample < count; ++sample)
        spots[sample] = pixelUnder(sheet.centreOf(units[sample * units.size() / count]));
    return spots;
}

void drawOverlay(ClusterScene& frame, const NodeOverlay& overlay) {
    const ClusterSheet& sheet = frame.sheet;
    std::set<int> groups;
    for (const int host : hostsUnder(sheet.machine(), overlay.units.ids()))
        groups.insert(sheet.layout().seats[host].group);
    // Each lies over the last, or faces in one plane would flicker.
    const double lift =
        (sheet.isInDepth() ? 0.5 : 6.0) * (&overlay - sheet.looks().overlays.data());
    frame.reach += 6;
    std::vector<QPointF> ends;
    for (const int index : groups) {
        const HostGroup& group = sheet.layout().groups[index];
        if (!frame.shows(group)) continue;
        for (NodeFace& face : sheet.facesOf(
                 group,
                 [&](PartId unit) { return overlay.units.contains(unit) ? 0 : NodeFace::kBare; },
                 std::equal_to())) {
            face.origin[1] -= lift;
            const std::vector<FacePatch> patches = face.patches();
            drawFace(frame.scene.sketch(Layer::Over), face, patches, {&overlay.paint, 1});
            for (const FacePatch& patch : patches) {
                // Off the middle, which may have a job's name.
                const QPointF end = pixelUnder(face.at(patch.right - 0.2, patch.top + 0.5));
                if (QRectF({}, frame.scene.viewport).contains(end)) ends.push_back(end);
                if (!sheet.isInDepth()) coverPatch(frame.scene, face, patch);
            }
        }
    }
    if (!overlay.caption.isEmpty())
        frame.scene.callouts.push_back(
            {overlay.caption,
             overlay.paint.edge.isValid() ? overlay.paint.edge : colours().mutedInk,
             {ends}});
}

void drawFlights(ClusterScene& frame, const Subject& subject) {
    constexpr int kMostAloft = 400;
    const ClusterSheet& sheet = frame.sheet;
    for (const Flight& flight : subject.flights().all()) {
        const QColor colour = jobColour(subject.snapshot(), flight.job);
        const int count = std::min({flight.from->unitCount, flight.to->unitCount, kMostAloft});
        const std::vector<QPointF> from = spotsOfUnits(sheet, *flight.from, count);
        const std::vector<QPointF> to = spotsOfUnits(sheet, *flight.to, count);
        const FlightPath& path = frame.scene.flightPaths.emplace_back(
            FlightPath{middleOfSpots(from, sheet.pitch()), middleOfSpots(to, sheet.pitch()),
                       wireColour(colour), flight.caption(jobCaption(subject, flight.job))});
        if (!flight.isAloft()) continue;
        QRectF box = sheet.outlineOf(flight.to->parts.last()).boundingRect();
        if (sheet.layout().form != ClusterLayout::Form::Racks) box.setSize(box.size() * 0.6);
        Sketch& sketch = frame.scene.sketch(Layer::Inset);
        for (int unit = 0; unit < count; ++unit) {
            box.moveCenter(from[unit] + (to[unit] - from[unit]) * flight.travelled() +
                           path.bulgeAt(flight.travelled()));
            fillPixels(sketch, box, colour, 0);
            strokePixels(sketch, box, {litColour(colour, -0.62), 0.8}, 0);
        }
    }
}

/// For the jobs that have no name yet, where they fill enough racks side by side.
void addPills(ClusterScene& frame, ClusterLettering& lettering) {
    const std::vector<NodePaint>& paints = frame.sheet.looks().paints;
    const auto spots = frame.scene.cover.spots(0, static_cast<int>(paints.size()), 1);
    const double size = lettering.usualSize() * 0.92;
    const QSizeF unit = frame.sheet.outlineOf(0).boundingRect().size();
    for (std::size_t paint = ClusterLooks::kFirstJob; paint < paints.size(); ++paint) {
        if (frame.isNamed[paint] || spots[paint].halfWidth < size) continue;
        QRectF box(0, 0, lettering.widthOf(paints[paint].name, size, true) + size, size * 1.4);
        box.moveCenter(spots[paint].at);
        // It must not hide the job that it names.
        const double area = paints[paint].units * unit.width() * unit.height();
        frame.isNamed[paint] = box.width() < spots[paint].halfWidth * 2.8 &&
                               area > 2 * box.width() * box.height() && lettering.claim(box);
        if (frame.isNamed[paint])
            frame.pills.push_back({box, paints[paint].name, paints[paint].fill});
    }
}

/// One that is too small for its name would be hard to find.
void callOutSelectedJob(ClusterScene& frame, const Subject& subject) {
    const RunningJob* job = subject.selectedJob();
    if (!job || !subject.flights().isInPlace(*job) ||
        frame.isNamed[ClusterLooks::kFirstJob + (job - subject.snapshot().running.data())])
        return;
    std::vector<QPointF> spots = spotsOfUnits(frame.sheet, *job->placement, 64);
    std::erase_if(spots, [&](QPointF spot) { return !frame.scene.room.contains(spot); });
    frame.scene.callouts.push_back({"Job " + jobCaption(subject, job->job),
                                    wireColour(jobColour(subject.snapshot(), job->job)),
                                    {spots}});
}

/// In a rack, a sign on a job keeps to a corner, since the job's name is in the middle.
QPointF spotOfSign(const ClusterScene& frame, PartId unit, const Vec3& centre, double radius) {
    const ClusterSheet& sheet = frame.sheet;
    const QPointF middle = pixelUnder(centre) + QPointF(frame.nameWidth / 2, 0);
    if (sheet.layout().form != ClusterLayout::Form::Racks ||
        sheet.looks().paintOf[unit] < ClusterLooks::kFirstJob)
        return middle;
    const QPointF corner = sheet.outlineOf(unit).boundingRect().topLeft() +
                           QPointF(frame.nameWidth + radius + 3, radius + 3);
    return {std::min(middle.x(), corner.x()), std::min(middle.y(), corner.y())};
}

/// One sign for each node that has any of those units. Returns the units that are hidden.
std::vector<PartId> addSigns(ClusterScene& frame, const std::vector<PartId>& units,
                             decltype(ClusterSign::paint) paint, std::size_t mostSmall) {
    const ClusterSheet& sheet = frame.sheet;
    const int perHost = sheet.machine().unitsPerHost();
    const std::vector<int> hosts = hostsUnder(sheet.machine(), units);
    // A crowd of signs larger than their nodes would hide the picture.
    if (hosts.size() > mostSmall && sheet.pitch() < 13) return {};
    const double radius = std::clamp(sheet.pitch() * 0.36, 5.0, 10.0);
    std::vector<PartId> hidden;
    for (const int host : hosts) {
        const auto own =
            std::ranges::equal_range(units, host, {}, [=](PartId unit) { return unit / perHost; });
        const Vec3 centre =
            std::ssize(own) == perHost ? sheet.centreOfHost(host) : sheet.centreOf(own.front());
        if (!QRectF({}, frame.scene.viewport).contains(pixelUnder(centre))) continue;
        // A node's own faces are within its half diagonal.
        if (sheet.isInDepth() && frame.scene.cover.hides(centre - Vec3(0, sheet.pitch() * 0.9, 0)))
            hidden.push_back(own.front());
        else
            frame.signs.push_back({paint, spotOfSign(frame, own.front(), centre, radius), radius});
    }
    return hidden;
}

void addOutageSigns(ClusterScene& frame, const Subject& subject) {
    constexpr std::size_t kMostCallouts = 3;
    const Machine& machine = subject.machine();
    std::vector<PartId> down;
    std::vector<PartId> draining;
    for (const auto& [part, until] : subject.snapshot().outages)
        if (machine.isUnit(part)) (subject.isDown(part) ? down : draining).push_back(part);
    std::vector<PartId> cutOff = subject.snapshot().down.firstWords(machine.unitWords()).ids();
    std::erase_if(cutOff, [&](PartId unit) { return !subject.isCutOff(unit); });
    std::vector<PartId> inTheWay = subject.marks().blockingParts;
    std::erase_if(inTheWay, [&](PartId part) {
        return !machine.isUnit(part) || subject.snapshot().down.contains(part);
    });
    std::ranges::sort(inTheWay);

    // The stripes of the jobs in the way say as much as a crowd of signs.
    if (hostsUnder(machine, inTheWay).size() <= 24) addSigns(frame, inTheWay, paintBlockerSign, 24);
    addSigns(frame, cutOff, paintCutOffSign, 0);
    addSigns(frame, draining, paintDrainSign, 400);
    const std::vector<PartId> hidden = addSigns(frame, down, paintFailureSign, 120);
    for (const PartId unit : std::span(hidden).first(std::min(hidden.size(), kMostCallouts)))
        frame.scene.callouts.push_back({partCaption(machine, unit) + " is down\nHidden behind jobs",
                                        colours().failure,
                                        {{pixelUnder(frame.sheet.centreOf(unit))}},
                                        unit});
}

} // namespace

void coverPatch(Scene& scene, const NodeFace& face, const FacePatch& patch, int region,
                double margin) {
    if (face.isRing()) {
        for (int column = patch.left; column < patch.right; column += 1 + face.columns / 64)
            scene.cover.blot(pixelUnder(face.at(column + 0.5, 0.5)), face.cellSize().height() / 2);
        return;
    }
    scene.cover.addFace(face.middleOf(patch),
                        face.across * ((patch.right - patch.left) / 2.0 + margin),
                        face.down * ((patch.bottom - patch.top) / 2.0), Prominence::Solid, region);
}

bool writePaintName(ClusterLettering& lettering, const NodePaint& paint, QPointF middle,
                    QSizeF room) {
    const bool bold = paint.body == NodePaint::Body::Solid && paint.units > 0;
    const double usual = lettering.usualSize();
    const double size = lettering.sizeToFit(paint.name, room, usual * (bold ? 1.2 : 1), bold);
    if (size == 0) return false;
    const double small = lettering.sizeToFit(paint.detail, {room.width(), room.height() - size * 2},
                                             usual * 0.9, false);
    const QPointF step(0, small * 0.62);
    if (!lettering.write({middle - step, paint.name, size, paint.ink, bold})) return false;
    if (small > 0) lettering.write({middle + step * 1.2, paint.detail, small, paint.ink, false});
    return true;
}

ClusterScene buildClusterScene(const Subject& subject, const ClusterSheet& sheet, QSizeF viewport,
                               const QRectF& room, const QFont& font) {
    ClusterScene frame{sheet};
    frame.isNamed.resize(sheet.looks().paints.size());
    Scene& scene = frame.scene;
    scene.camera = Camera(0, 0);
    scene.viewport = viewport;
    scene.room = room;
    scene.layers.fill(Sketch(scene.camera));
    scene.cover = CoverMap(scene.camera, viewport);

    ClusterLettering lettering(scene, font);
    if (sheet.isInDepth())
        drawTori(frame, subject, lettering);
    else
        drawRacks(frame, lettering);
    if (sheet.layout().form == ClusterLayout::Form::Racks) addPills(frame, lettering);
    drawSwitches(frame, subject, lettering);
    for (const NodeOverlay& overlay : sheet.looks().overlays)
        drawOverlay(frame, overlay);
    drawFlights(frame, subject);
    callOutSelectedJob(frame, subject);
    addOutageSigns(frame, subject);
    placeCallouts(scene, font);
    return frame;
}

void paintClusterAnnotations(QPainter& painter, const ClusterScene& frame, const Subject& subject) {
    const QFont font = painter.font();
    if (const auto part = subject.selectedPart())
        paintRing(painter, frame.sheet.outlineOf(*part), 2);
    painter.setFont(sizedFont(font, frame.scene.textSize() * 0.92, true));
    for (const JobPill& pill : frame.pills) {
        painter.setPen(QPen(colours().paper, 1.2));
        painter.setBrush(pill.colour);
        painter.drawRoundedRect(pill.box, pill.box.height() / 2, pill.box.height() / 2);
        paintCentredText(painter, pill.box.center(), pill.text, textColourOn(pill.colour));
    }
    for (const SceneLabel& label : frame.uprightLabels) {
        painter.save();
        painter.translate(label.at);
        painter.rotate(-90);
        painter.setFont(sizedFont(font, label.size, label.bold));
        paintCentredText(painter, {}, label.text, label.colour);
        painter.restore();
    }
    painter.setFont(font);
    for (const ClusterSign& sign : frame.signs)
        sign.paint(painter, sign.at, sign.radius);
    paintAnnotations(painter, frame.scene, subject);
}

} // namespace toroscope
