#include "ui/views/grid/grid_annotations.h"

#include "ui/model/palette.h"
#include "ui/views/grid/grid_axes.h"
#include "ui/views/grid/grid_picking.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

namespace toroscope {
namespace {

void paintCasedLine(QPainter& painter, const QPolygonF& course, const QColor& colour, double width,
                    bool present) {
    painter.setPen(QPen(seeThrough(colours().paper, 0.85), width + 2, Qt::SolidLine, Qt::FlatCap,
                        Qt::RoundJoin));
    if (present) painter.drawPolyline(course);
    painter.setPen(QPen(colour, present ? width : width * 0.7,
                        present ? Qt::SolidLine : Qt::DotLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(course);
}

void paintCallout(QPainter& painter, const Callout& callout) {
    const QPolygonF course = callout.wire.course();
    switch (callout.role) {
    case Callout::Role::Neighbour: paintCasedLine(painter, course, colours().ink, 1.4, true); break;
    case Callout::Role::Route:
        paintCasedLine(painter, course, colours().route, 2.6, callout.present);
        painter.setBrush(colours().paper);
        painter.setPen(QPen(colours().route, 1.2));
        if (QLineF(course.front(), course.back()).length() > 9)
            painter.drawEllipse(course.back(), 2.4, 2.4);
        break;
    case Callout::Role::Bottleneck:
    case Callout::Role::Selected:
        paintCasedLine(painter, course, colours().ink, 4, callout.present);
        if (callout.role == Callout::Role::Bottleneck && callout.present) {
            painter.setPen(
                QPen(colours().bottleneck, 2.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(course);
        }
        if (QLineF(course.front(), course.back()).length() < 10)
            paintRing(painter, circleAround(course.boundingRect().center(), 8), 1.6);
        break;
    }
}

void lightNeighbours(QPainter& painter, const GridPicker& picker) {
    painter.setPen(QPen(colours().ink, 1));
    painter.setBrush(seeThrough(colours().paper, 0.62));
    for (const auto& [wire, role, present] : picker.scene.callouts)
        if (role == Callout::Role::Neighbour && !wire.stub)
            painter.drawPolygon(picker.shapeOf(wire.hop.to));
}

/// Each a little beyond its node, fanned out so that no name covers another.
void nameNeighbours(QPainter& painter, const GridPicker& picker) {
    std::vector<QPointF> taken;
    for (const Callout& callout : picker.scene.callouts)
        if (callout.role == Callout::Role::Neighbour) taken.push_back(pixelOf(callout.wire.to));
    for (const auto& [wire, role, present] : picker.scene.callouts) {
        if (role != Callout::Role::Neighbour) continue;
        const QLineF link(pixelOf(wire.from), pixelOf(wire.to));
        // Too close to tell apart: the star names them.
        if (link.length() < 7) continue;
        const QPolygonF outline = wire.stub ? QPolygonF() : picker.shapeOf(wire.hop.to);
        const auto isFree = [&](QPointF at) {
            return std::ranges::none_of(taken, [&](QPointF other) {
                return std::abs(at.x() - other.x()) < 20 && std::abs(at.y() - other.y()) < 13;
            });
        };
        const QPointF way = (link.p2() - link.p1()) / link.length();
        QPointF at = link.p2() + way * (outline.boundingRect().width() / 2 + 10);
        for (int tries = 0; tries < 8 && !isFree(at); ++tries)
            at += way * 6;
        taken.push_back(at);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours().ink);
        painter.drawRoundedRect(QRectF(at - QPointF(10, 6.5), QSizeF(20, 13)), 6, 6);
        painter.setFont(sizedFont(painter.font(), 10, true));
        paintCentredText(painter, at - QPointF(0, 1), hopLabel(wire.hop), colours().paper);
    }
}

/// A few small nodes would be lost in a large machine, so they are circled.
void circleSmallSet(QPainter& painter, const GridScene& scene, const Placement& placement,
                    const QColor& colour) {
    constexpr int kMostCircled = 256;
    constexpr double kClusterReach = 14;
    if (placement.unitCount > kMostCircled || scene.layout.pitch() >= 7) return;
    std::vector<QPointF> centres;
    for (const PartId node : placement.units()) {
        const QPointF at = pixelOf(scene.spotOf(node));
        const auto isNear = [&](QPointF other) {
            return QLineF(at, other).length() < 2 * kClusterReach;
        };
        if (scene.layout.isPresent(node) && std::ranges::none_of(centres, isNear))
            centres.push_back(at);
    }
    if (centres.size() > 16) return;
    for (const QPointF centre : centres) {
        QPolygonF circle = circleAround(centre, kClusterReach);
        circle << circle.front();
        paintCasedLine(painter, circle, colour, 2, true);
    }
}

void paintBottleneckTag(QPainter& painter, const GridScene& scene, const Callout& callout) {
    const QPointF middle = pixelOf(callout.wire.at(0.5));
    if (!scene.view().contains(middle)) return;
    const QPointF tag = middle + QPointF(middle.x() > scene.view().width() - 150 ? -70 : 70,
                                         middle.y() < 70 ? 34 : -34);
    paintCasedLine(painter, QPolygonF{middle, tag}, colours().ink, 1, true);
    paintTag(painter, tag, callout.present ? "Bottleneck" : "Bottleneck, in another slice");
}

void paintPartSigns(QPainter& painter, const GridScene& scene) {
    // In the order of PartSign::Kind.
    constexpr std::array kPainters{paintFailureSign, paintDrainSign, paintCutOffSign,
                                   paintBlockerSign};
    for (const PartSign& sign : scene.signs)
        kPainters[static_cast<int>(sign.kind)](painter, sign.at, scene.signRadius);
}

} // namespace

void paintGridAnnotations(QPainter& painter, const GridScene& scene, const Subject& subject,
                          const GridContent& content) {
    const GridPicker picker{scene, content.drawn()};
    if (!scene.transit) paintGridAxes(painter, scene.layout);
    for (const Ghost& ghost : subject.marks().ghosts)
        circleSmallSet(painter, scene, ghost.placement, ghostColour(ghost.kind));
    if (const RunningJob* job = subject.selectedJob(); job && !subject.selectedPart())
        circleSmallSet(painter, scene, *job->placement,
                       wireColour(jobColour(subject.snapshot(), job->job)));
    lightNeighbours(painter, picker);
    for (const Callout& callout : scene.callouts)
        if (!subject.isDown(scene.layout.grid().linkOf(callout.wire.hop)))
            paintCallout(painter, callout);
    nameNeighbours(painter, picker);
    for (const auto node : {subject.selectedUnit(), subject.secondNode()})
        if (node) paintRing(painter, picker.shapeOf(*node), 2.2);
    for (const Callout& callout : scene.callouts)
        if (callout.role == Callout::Role::Bottleneck && !subject.selectedUnit())
            paintBottleneckTag(painter, scene, callout);
    paintPartSigns(painter, scene);
    if (scene.star) scene.star->paint(painter, subject, content);
}

} // namespace toroscope
