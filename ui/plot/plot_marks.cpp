#include "ui/plot/plot_marks.h"

#include "ui/model/palette.h"

#include <QPainter>

#include <array>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

QColor plotColour(int look) {
    // The jobs' colours, with those that are too pale for a thin line last.
    constexpr std::array kOrder{0, 1, 2, 11, 7, 10, 8, 5, 6, 9, 3, 4};
    return wireColour(static_cast<JobId>(kOrder[look % kOrder.size()]));
}

} // namespace

PlotLook::PlotLook(const Plot& plot, int curve)
    : index(plot.curves[curve].look.value_or(curve)), colour(plotColour(index)),
      style(plot.curves[curve].style), quoted(plot.curves[curve].quoted) {}

QPen PlotLook::linePen() const {
    return {colour, (quoted ? 1.3 : 1.8) * colours().lineWeight,
            quoted ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin};
}

void PlotLook::paintMarker(QPainter& painter, QPointF centre) const {
    struct Shape {
        int corners;
        double turn; ///< of the first corner from the top, in corners
        double radius;
    };
    constexpr std::array<Shape, 5> kShapes{
        {{16, 0, 3.6}, {4, 0.5, 4.4}, {3, 0, 4.8}, {4, 0, 4.6}, {3, 0.5, 4.8}}};
    const Shape shape = kShapes[index % kShapes.size()];
    QPolygonF outline;
    for (int corner = 0; corner < shape.corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (corner + shape.turn) / shape.corners;
        outline << centre + QPointF(std::sin(angle), -std::cos(angle)) *
                                (quoted ? shape.radius + 1.5 : shape.radius);
    }
    painter.setPen(quoted ? QPen(colour, 1.4) : QPen(Qt::NoPen));
    painter.setBrush(quoted ? QBrush() : colour);
    painter.drawPolygon(outline);
}

void PlotLook::paintBar(QPainter& painter, QPointF from, QPointF to) const {
    constexpr QPointF kCap(3.5, 0);
    painter.setPen(QPen(colour, 1.1));
    painter.drawLines({QLineF(from, to), {from - kCap, from + kCap}, {to - kCap, to + kCap}});
}

void PlotLook::paintKey(QPainter& painter, QPointF centre) const {
    constexpr QPointF kHalf(11, 0);
    painter.setPen(linePen());
    if (style != PlotCurve::Style::Points) painter.drawLine(centre - kHalf, centre + kHalf);
    if (style != PlotCurve::Style::Line) paintMarker(painter, centre);
}

} // namespace toroscope
