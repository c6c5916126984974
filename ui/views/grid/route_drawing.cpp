#include "ui/views/grid/route_drawing.h"

#include "ui/model/palette.h"
#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/labels.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

double lengthOfCourse(const QPolygonF& course) {
    double length = 0;
    for (qsizetype index = 1; index < course.size(); ++index)
        length += QLineF(course[index - 1], course[index]).length();
    return length;
}

/// The first `length` pixels of it.
QPolygonF startOfCourse(const QPolygonF& course, double length) {
    QPolygonF start{course.front()};
    for (qsizetype index = 1; index < course.size() && length > 0; ++index) {
        const QLineF stretch(course[index - 1], course[index]);
        start << (stretch.length() > length ? stretch.pointAt(length / stretch.length())
                                            : stretch.p2());
        length -= stretch.length();
    }
    return start;
}

void paintHop(QPainter& painter, const Callout& hop, double share, double width) {
    const QPolygonF course = hop.wire.course();
    const double length = lengthOfCourse(course);
    const QColor colour = axisColour(hop.wire.hop.axis);
    if (share < 1) paintCasedLine(painter, course, colours().mutedInk, 2, true);
    if (share <= 0) return;
    const double head = std::min(width * 2.8, length * 0.36);
    if (share < 1 || length < 16) {
        paintCasedLine(painter, startOfCourse(course, length * share), colour, width, !hop.present);
        return;
    }
    const QPolygonF shaft = startOfCourse(course, length - head);
    paintCasedLine(painter, shaft, colour, width, !hop.present);
    paintArrowhead(painter, {shaft.back(), course.back()}, colour, head * 1.1);
}

/// On the side of the node that faces away from `other`, if there is room there.
void nameRouteEnd(QPainter& painter, QPointF node, QPointF other, double clear, const QString& text,
                  LabelRoom& room) {
    const QRectF box = pillAround(painter, node, text);
    for (const double turn : {0, 45, -45, 90, -90, 135, -135}) {
        const QPointF way = QLineF::fromPolar(1, QLineF(other, node).angle() + turn).p2();
        const QRectF place = box.translated(way.x() * (clear + box.width() / 2),
                                            way.y() * (clear + box.height() / 2));
        if (room.claim(place)) return paintPill(painter, place, text, colours().ink);
    }
}

} // namespace

void paintRoute(QPainter& painter, const GridScene& scene, double travelled, LabelRoom& room) {
    std::vector<Callout> hops;
    std::ranges::copy_if(scene.callouts, std::back_inserter(hops),
                         [](const Callout& each) { return each.role == Callout::Role::Route; });
    if (hops.empty()) return;
    const int count = static_cast<int>(hops.size());
    // The message rests at each node for a moment, so that the hops can be counted.
    const auto shareOf = [&](int hop) {
        return travelled >= 1 ? 1 : std::clamp((travelled * count - hop) / 0.7, 0.0, 1.0);
    };
    const double pitch = scene.layout.pitch();
    const double width = std::clamp(pitch / 9, 2.8, 5.0) * colours().lineWeight;
    for (int hop = 0; hop < count; ++hop)
        paintHop(painter, hops[hop], shareOf(hop), width);

    painter.setFont(
        sizedFont(painter.font(), std::clamp(pitch / 4.5, 10.0, 12.0) * letteringScale(), true));
    for (int hop = 0; hop < count && shareOf(hop) > 0.5; ++hop) {
        const Wire& wire = hops[hop].wire;
        const double length = lengthOfCourse(wire.course());
        const QString number = QString::number(hop + 1);
        const QRectF box =
            pillAround(painter, startOfCourse(wire.course(), length * 0.42).back(), number);
        // On the hop, unless that would hide it or the place is taken; then beside it.
        const double angle = QLineF(pixelOf(wire.from), pixelOf(wire.to)).angle();
        const QPointF aside = QLineF::fromPolar(box.height() * 0.8, angle + 90).p2();
        for (const double side : {0, -1, 1}) {
            const QRectF place = box.translated(aside * side);
            if ((side == 0 && length < box.height() * 1.9) || !room.claim(place)) continue;
            paintPill(painter, place, number, axisColour(wire.hop.axis));
            break;
        }
    }
    const double clear = scene.layout.isRotating() ? 15 : std::clamp(pitch * 0.3, 9.0, 60.0);
    const Wire& first = hops.front().wire;
    const Wire& last = hops.back().wire;
    nameRouteEnd(painter, pixelOf(first.from), pixelOf(first.at(0.1)), clear, "From", room);
    nameRouteEnd(painter, pixelOf(last.to), pixelOf(last.at(0.9)), clear, "To", room);
    if (travelled >= 1) return;
    const int hop = std::min(static_cast<int>(travelled * count), count - 1);
    const QPolygonF course = hops[hop].wire.course();
    paintEnvelope(painter, startOfCourse(course, lengthOfCourse(course) * shareOf(hop)).back(),
                  colours().paper);
}

} // namespace toroscope
