#pragma once

#include <QPointF>

#include <algorithm>
#include <cmath>

namespace toroscope {

struct Approach {
    double distance;
    double along; ///< 0 at the segment's start, 1 at its end
};

/// Where the segment comes closest to `point`.
inline Approach approachOf(QPointF point, QPointF from, QPointF to) {
    const QPointF span = to - from;
    const double length = QPointF::dotProduct(span, span);
    const double along =
        length > 0 ? std::clamp(QPointF::dotProduct(point - from, span) / length, 0.0, 1.0) : 0;
    const QPointF miss = from + span * along - point;
    return {std::sqrt(QPointF::dotProduct(miss, miss)), along};
}

} // namespace toroscope
