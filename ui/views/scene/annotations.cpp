#include "ui/views/scene/annotations.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/signs.h"
#include "ui/views/scene/axes.h"

#include <QPainter>

#include <algorithm>

namespace toroscope {
namespace {

/// Empty if the unit is not drawn.
QPolygonF outlineOfUnit(const Scene& scene, PartId unit) {
    const auto target = std::ranges::find(scene.units, unit, &UnitTarget::part);
    const bool tiled = scene.lattice.isTiled();
    if (!tiled && target == scene.units.end()) return {};
    const double half = tiled ? std::max(0.4, 2.5 / scene.camera.scale) : target->half;
    QPolygonF outline;
    for (const Vec3& corner : silhouetteOf(scene.camera, scene.lattice.centreOf(unit), half))
        outline << scene.camera.project(corner);
    return outline;
}

/// Empty if the link is not drawn.
QPolygonF courseOfLink(const Scene& scene, PartId link) {
    const auto target = std::ranges::find(scene.links, link, &LinkTarget::part);
    if (target == scene.links.end()) return {};
    QPolygonF course;
    for (const Vec3& point : scene.pathOf(*target))
        course << scene.camera.project(point);
    return course;
}

/// A thread through the units that the line view shows.
void paintSelectedLine(QPainter& painter, const Scene& scene, const Subject& subject) {
    const LineId line = subject.selectedLine();
    // Until the user picks something, the first line is shown only because some line must be.
    const bool chosen = line != LineId() || subject.selectedPart();
    if (!chosen || scene.detailed || scene.close) return;
    Vec3 middle = scene.lattice.centreOf(subject.machine().lines()->unitOn(line, 0));
    middle[line.axis] = 0;
    const Vec3 reach = Vec3::along(line.axis, scene.lattice.halfExtent()[line.axis] + 0.3);
    QLineF thread(scene.camera.project(middle - reach), scene.camera.project(middle + reach));
    if (thread.length() < 2 * scene.camera.scale) return;
    if (thread.y2() > thread.y1()) thread = {thread.p2(), thread.p1()};

    painter.setPen(QPen(colours().ink, 1, Qt::DotLine));
    painter.drawLine(thread);
    paintTag(painter, {thread.x2(), std::max(thread.y2() - 8, 11.0)},
             QString::fromStdString(lineName(line)));
}

void paintOutageSigns(QPainter& painter, const Scene& scene, const Subject& subject) {
    for (const auto& [part, at] : scene.outageSigns) {
        const auto paintSign = subject.isDown(part) ? paintFailureSign : paintDrainSign;
        paintSign(painter, at, scene.outageSignRadius());
    }
}

void paintLensRim(QPainter& painter, const Scene& scene, const Subject& subject) {
    const auto [centre, radius] = *scene.lens;
    painter.setPen(QPen(colours().mutedInk, 1.2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, radius, radius);

    const PartId unit = *subject.selectedPart();
    QLineF leader(centre, scene.camera.project(scene.lattice.centreOf(unit)));
    const double end = leader.length() - scene.camera.scale * 0.45;
    if (end > radius && !outlineOfUnit(scene, unit).empty())
        painter.drawLine(leader.pointAt(radius / leader.length()),
                         leader.pointAt(end / leader.length()));
    paintTag(painter, centre + QPointF(0, radius + 6), partCaption(subject.machine(), unit));
    painter.setFont(sizedFont(painter.font(), 10));
    const QString hint = "Numbers: where each link leads";
    if (painter.fontMetrics().horizontalAdvance(hint) <= 2 * (scene.viewport.width() - centre.x()))
        paintCentredText(painter, centre + QPointF(0, radius + 24), hint, colours().mutedInk);
}

/// Keeps what belongs to the machine from being painted over the lens.
void clipOutLens(QPainter& painter, const Scene& scene) {
    if (!scene.lens) return;
    const auto [centre, radius] = *scene.lens;
    const QRectF lens(centre - QPointF(radius, radius), centre + QPointF(radius, radius));
    painter.setClipRegion(QRegion(QRectF({}, scene.viewport).toRect()) -
                          QRegion(lens.toRect(), QRegion::Ellipse));
}

} // namespace

void paintAnnotations(QPainter& painter, const Scene& scene, const Subject& subject) {
    painter.save();
    clipOutLens(painter, scene);
    if (subject.machine().lines()) {
        if (!scene.close) paintAxes(painter, scene);
        paintSelectedLine(painter, scene, subject);
    }
    const auto part = subject.selectedPart();
    const bool unitSelected = part && subject.machine().isUnit(*part);
    if (unitSelected) paintRing(painter, outlineOfUnit(scene, *part), 2);
    // A crowd of signs shrinks, so as not to hide what it marks.
    const double sign = std::clamp(scene.camera.scale * 0.2, 4.0, 12.0) *
                        (scene.blockerSigns.size() > 24 ? 0.75 : 1.15);
    for (const QPointF at : scene.blockerSigns)
        paintBlockerSign(painter, at, sign);
    paintOutageSigns(painter, scene, subject);
    painter.restore();

    if (scene.lens) paintLensRim(painter, scene, subject);
    if (scene.close && unitSelected && !scene.lens)
        if (const QRectF box = outlineOfUnit(scene, *part).boundingRect(); !box.isEmpty())
            paintTag(painter, {box.center().x(), box.bottom() + 14},
                     partCaption(subject.machine(), *part));
    for (const SceneLabel& label : scene.labels) {
        painter.setFont(sizedFont(painter.font(), label.size, true));
        if (label.tagged) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colours().ink);
            painter.drawEllipse(label.at, label.size * 0.58, label.size * 0.58);
        }
        paintCentredText(painter, label.at, label.text,
                         label.tagged ? colours().paper : colours().ink);
    }
}

void paintHoverOutline(QPainter& painter, const Scene& scene, const Subject& subject, PartId part,
                       bool doomed) {
    const bool unit = subject.machine().isUnit(part);
    const QPolygonF points = unit ? outlineOfUnit(scene, part) : courseOfLink(scene, part);
    if (unit || doomed || !subject.isDown(part)) paintHoverShape(painter, points, unit, doomed);
}

} // namespace toroscope
