#include "ui/views/grid/grid_axes.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/labels.h"
#include "ui/views/picture/signs.h"
#include "ui/views/scene/ruler.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

Vec3 spotAt(QPointF pixel) {
    return {pixel.x(), pixel.y(), 0};
}

/// From the end of `line` back to its start, `aside` from it: the sign of an axis that wraps.
void paintWrapLoop(QPainter& painter, const QLineF& line, QPointF aside, int axis, double width) {
    const double bend = std::hypot(aside.x(), aside.y()) * 0.4;
    const QPolygonF course =
        Wire{.from = spotAt(line.p2()),
             .to = spotAt(line.p1()),
             .bow = spotAt(aside),
             .overhang = spotAt((line.p2() - line.p1()) * (bend / line.length()))}
            .course();
    painter.setPen(QPen(axisColour(axis), width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(course);
    painter.drawLine(line);
    if (line.length() < 60) return;
    const QLineF back(line.p2() + aside, line.p1() + aside);
    for (const double share : {0.25, 0.8})
        paintArrowhead(painter, {back.p1(), back.pointAt(share)}, axisColour(axis), 10);
}

void paintBlockRuler(QPainter& painter, const GridScene& scene, int slot) {
    const GridLayout& layout = scene.layout;
    const auto& directions = layout.directions();
    const QPointF step = pixelOf(directions[slot].step);
    const double spacing = std::hypot(step.x(), step.y());
    if (spacing < 0.2 * layout.pitch()) return;
    const QPointF outward = outwardFrom(step);
    QPointF first = pixelOf(layout.spotOf(0));
    for (int other = 0; other < 3; ++other) {
        if (other == slot) continue;
        const auto& [side, stride, otherStep, edge] = directions[other];
        const auto leadsOut = [&](const Vec3& way) {
            return QPointF::dotProduct(pixelOf(way), outward) > 0;
        };
        if (leadsOut(otherStep)) first += pixelOf(otherStep) * (side - 1);
        first += pixelOf(edge) * (leadsOut(edge) ? 0.5 : -0.5);
    }
    const int side = directions[slot].side;
    const QPointF overhang = pixelOf(directions[slot].edge) / 2;
    const int axis = layout.projection().order[slot];
    const QLineF edge(first - overhang, first + step * (side - 1) + overhang);
    // Where the links themselves do not show it, the ruler closes into a ring through its name.
    const bool ring = layout.grid().wraps(axis) && !scene.looped;
    if (ring) {
        const double size = layout.textSize();
        const QPointF aside =
            outward * size * (2.45 + (side > 10 ? 0.6 * std::abs(outward.x()) : 0));
        const double inset = std::min(spacing * 0.3 / edge.length(), 0.1);
        paintWrapLoop(painter, {edge.pointAt(inset), edge.pointAt(1 - inset)}, aside, axis, 2.2);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours().background);
        painter.drawEllipse(edge.center() + aside, size * 0.85, size * 0.85);
    }
    paintRuler(painter,
               {axis, side, ring ? QLineF(edge.center(), edge.center()) : edge, outward, spacing,
                [&](int position) { return first + step * position; }},
               layout.stance().viewport);
}

/// The numbers of one axis that runs across or down the sheet. They stay in sight when zoomed.
void paintSheetNumbers(QPainter& painter, const GridLayout& layout, int slot, double size) {
    const Projection& projection = layout.projection();
    const Grid& grid = layout.grid();
    const int axis = projection.order[slot];
    const bool across = projection.runsAcross(slot);
    const int way = across ? 0 : 1;
    const QRectF view = QRectF({}, layout.stance().viewport) - layout.stance().reserved;
    const double loops = grid.isTorus() ? kBlockLoopRoom : 0;
    const QRectF sheet = layout.bounds();

    // Where each run of this axis begins, and the middle of all that one of its numbers stands for.
    std::vector<double> starts{across ? sheet.left() : sheet.top()};
    double span = across ? sheet.width() : sheet.height();
    int outside = 0;
    for (int outer = slot; outer < projection.axes(); outer += 2) {
        const int side = grid.side(projection.order[outer]);
        const double step = layout.stepAlong(projection.order[outer])[way];
        span -= step * (side - 1);
        if (outer == slot) continue;
        ++outside;
        const std::size_t count = starts.size();
        for (int at = 1; at < side; ++at)
            for (std::size_t index = 0; index < count; ++index)
                starts.push_back(starts[index] + step * at);
    }
    const int inside = (slot - projection.blockAxes()) / 2;
    const double band = size * (across ? 1.6 : 2.1);
    const double wanted = (across ? sheet.top() : sheet.left()) - loops - band * (inside + 0.55);
    const double line =
        std::max(wanted, (across ? view.top() : view.left()) + band * (outside + 0.5));
    const auto pointAt = [&](double along) {
        return across ? QPointF(along, line) : QPointF(line, along);
    };
    if (line > wanted)
        painter.fillRect(across ? QRectF(view.left(), line - band / 2, view.width(), band)
                                : QRectF(line - band / 2, view.top(), band, view.height()),
                         seeThrough(colours().background, 0.88));

    const double step = layout.stepAlong(axis)[way];
    const int stride = tickStride(size * 1.3 / step);
    const double name = across ? std::min(sheet.right() + size * 0.9, view.right() - size * 0.8)
                               : std::min(sheet.bottom() + size * 0.6, view.bottom() - size * 0.8);
    painter.setFont(sizedFont(painter.font(), size));
    double last = -size;
    for (const double start : starts)
        for (int at = 0; at < grid.side(axis); at += stride) {
            const double middle = start + step * at + span / 2;
            if (!view.contains(pointAt(middle)) || std::abs(middle - last) < size ||
                std::abs(middle - name) < size)
                continue;
            last = middle;
            paintCentredText(painter, pointAt(middle), QString::number(at), colours().mutedInk);
            if (inside == 0) continue;
            const QPointF nudge = across ? QPointF(0, size * 0.7) : QPointF(size * 0.8, 0);
            painter.setPen(colours().freeLink);
            painter.drawLine(pointAt(middle - span / 2) + nudge,
                             pointAt(middle + span / 2) + nudge);
        }
    painter.setFont(sizedFont(painter.font(), size + 3, true));
    paintCentredText(painter, pointAt(name), QString(axisName(axis)), axisColour(axis));
}

/// Which way each axis runs within a block.
void paintBlockKey(QPainter& painter, const GridLayout& layout, double size) {
    const QRectF room = QRectF({}, layout.stance().viewport) - layout.stance().reserved;
    const double arm = size * 2.3;
    const QPointF origin = room.bottomRight() - QPointF(arm + size * 1.5, arm + size * 0.3);
    painter.setFont(sizedFont(painter.font(), size + 1, true));
    const QRectF key(origin - QPointF(arm, arm + size * 1.4), room.bottomRight() - QPointF(2, 2));
    if (layout.stance().pose.zoom > 1 && layout.bounds().intersects(key)) paintCard(painter, key);
    for (int slot = 0; slot < layout.projection().blockAxes(); ++slot) {
        const QPointF way = pixelOf(layout.directions()[slot].edge) / layout.pitch();
        const double length = std::hypot(way.x(), way.y());
        if (length < 0.2) continue;
        const int axis = layout.projection().order[slot];
        const QLineF line(origin, origin + way * arm);
        painter.setPen(QPen(axisColour(axis), 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(line);
        if (layout.grid().wraps(axis))
            paintWrapLoop(painter, {line.pointAt(0.25), line.pointAt(0.9)},
                          outwardFrom(way) * size * 0.5, axis, 1.4);
        paintCentredText(painter, origin + way * (arm + size * 0.7 / length),
                         QString(axisName(axis)), axisColour(axis));
    }
}

void paintRotatedAxes(QPainter& painter, const GridLayout& layout) {
    const Grid& grid = layout.grid();
    const QPointF origin = pixelOf(layout.spotOf(0));
    LabelRoom room({{}, layout.stance().viewport});
    painter.setFont(sizedFont(painter.font(), layout.textSize() * 0.9, true));
    for (const int axis : layout.projection().order) {
        const QLineF edge(origin,
                          pixelOf(layout.spotOf((grid.side(axis) - 1) * grid.stride(axis))));
        const QString name(axisName(axis));
        // Between two nodes, and as far out as there is room.
        for (int link = grid.side(axis) - 2; link >= 0; --link) {
            const QRectF box =
                pillAround(painter, edge.pointAt((link + 0.5) / (grid.side(axis) - 1)), name);
            if (!room.claim(box)) continue;
            paintPill(painter, box, name, axisColour(axis));
            break;
        }
    }
}

} // namespace

void paintGridAxes(QPainter& painter, const GridScene& scene) {
    const GridLayout& layout = scene.layout;
    const Projection& projection = layout.projection();
    const double size = layout.textSize();
    if (layout.isRotating()) {
        paintRotatedAxes(painter, layout);
    } else if (projection.hidesAxes() || projection.axes() == projection.blockAxes()) {
        for (int slot = 0; slot < projection.blockAxes(); ++slot)
            paintBlockRuler(painter, scene, slot);
    } else {
        for (int slot = projection.blockAxes(); slot < projection.axes(); ++slot)
            paintSheetNumbers(painter, layout, slot, size);
        paintBlockKey(painter, layout, size);
    }
}

} // namespace toroscope
