#pragma once

#include <QLineF>
#include <QSizeF>

#include <functional>

class QPainter;

namespace toroscope {

/// An axis's name and position numbers, along an edge of the machine.
struct Ruler {
    int axis;
    int positions;
    QLineF edge;
    QPointF outward;                    ///< of length 1
    double spacing;                     ///< pixels between positions
    std::function<QPointF(int)> tickOf; ///< where on the edge a position is
    std::function<bool(int)> isShown{}; ///< unset when all are
};

/// Below a line that runs this way, or to the left of an upright one.
QPointF outwardFrom(QPointF along);
void paintRuler(QPainter& painter, const Ruler& ruler, QSizeF viewport);
/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
int tickStride(double least);

} // namespace toroscope
