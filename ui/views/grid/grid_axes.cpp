#include "ui/views/grid/grid_axes.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/views/grid/grid_layout.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"
#include "ui/views/scene/ruler.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

void paintBlockRuler(QPainter& painter, const GridLayout& layout, int slot) {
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
    paintRuler(painter,
               {layout.projection().order[slot],
                side,
                {first - overhang, first + step * (side - 1) + overhang},
                outward,
                spacing,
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
    const QRectF view({}, layout.stance().viewport);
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
    const double wanted = (across ? sheet.top() : sheet.left()) - band * (inside + 0.55);
    const double line = std::max(wanted, band * (outside + 0.5));
    const auto pointAt = [&](double along) {
        return across ? QPointF(along, line) : QPointF(line, along);
    };
    if (line > wanted)
        painter.fillRect(across ? QRectF(0, line - band / 2, view.width(), band)
                                : QRectF(line - band / 2, 0, band, view.height()),
                         seeThrough(colours().background, 0.88));

    const double step = layout.stepAlong(axis)[way];
    const int stride = tickStride(size * 1.3 / step);
    const double name = across ? std::min(sheet.right() + size * 0.9, view.width() - size * 0.8)
                               : std::min(sheet.bottom() + size * 0.6, view.height() - size * 0.8);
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
    paintCentredText(painter, pointAt(name), QString(axisName(axis)), colours().ink);
}

/// Which way each axis runs within a block.
void paintBlockKey(QPainter& painter, const GridLayout& layout, double size) {
    const QSizeF viewport = layout.stance().viewport;
    const double arm = size * 1.7;
    const QPointF origin(viewport.width() - arm - size * 2, viewport.height() - arm - size * 0.6);
    painter.setFont(sizedFont(painter.font(), size + 1, true));
    const QRectF key(origin - QPointF(arm + size, arm + size * 1.4),
                     QPointF(viewport.width() - 2, viewport.height() - 2));
    if (layout.stance().pose.zoom > 1 && layout.bounds().intersects(key)) paintCard(painter, key);
    for (int slot = 0; slot < layout.projection().blockAxes(); ++slot) {
        const QPointF way = pixelOf(layout.directions()[slot].edge) / layout.pitch();
        const double length = std::hypot(way.x(), way.y());
        if (length < 0.2) continue;
        painter.setPen(QPen(colours().mutedInk, 1.3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(origin, origin + way * arm);
        paintCentredText(painter, origin + way * (arm + size * 0.7 / length),
                         QString(axisName(layout.projection().order[slot])), colours().ink);
    }
}

void paintRotatedAxes(QPainter& painter, const GridLayout& layout) {
    const Grid& grid = layout.grid();
    const QPointF origin = pixelOf(layout.spotOf(0));
    const auto edgeOf = [&](int axis) {
        return QLineF(origin, pixelOf(layout.spotOf((grid.side(axis) - 1) * grid.stride(axis))));
    };
    painter.setPen(QPen(seeThrough(colours().ink, 0.6), 1.6));
    for (const int axis : layout.projection().order)
        painter.drawLine(edgeOf(axis));
    for (const int axis : layout.projection().order)
        paintTag(painter, edgeOf(axis).pointAt(0.72), QString(axisName(axis)));
}

} // namespace

void paintGridAxes(QPainter& painter, const GridLayout& layout) {
    const Projection& projection = layout.projection();
    const double size = std::clamp(layout.stance().viewport.height() / 42, 11 * letteringScale(),
                                   18 * std::sqrt(letteringScale()));
    if (layout.isRotating()) {
        paintRotatedAxes(painter, layout);
    } else if (projection.hidesAxes() || projection.axes() == projection.blockAxes()) {
        for (int slot = 0; slot < projection.blockAxes(); ++slot)
            paintBlockRuler(painter, layout, slot);
    } else {
        for (int slot = projection.blockAxes(); slot < projection.axes(); ++slot)
            paintSheetNumbers(painter, layout, slot, size);
        paintBlockKey(painter, layout, size);
    }
}

} // namespace toroscope
