#include "ui/views/scene/ruler.h"

#include "core/machine/grid/grid.h"
#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {

QPointF outwardFrom(QPointF along) {
    const QPointF outward = QPointF(-along.y(), along.x()) / std::hypot(along.x(), along.y());
    const bool upright = std::abs(outward.y()) < 0.05;
    return (upright ? outward.x() > 0 : outward.y() < 0) ? -outward : outward;
}

void paintRuler(QPainter& painter, const Ruler& ruler, QSizeF viewport) {
    const double size =
        std::clamp(viewport.height() / 42, 11 * letteringScale(), 18 * std::sqrt(letteringScale()));
    const QPen rule(colours().freeLink, 1);
    painter.setPen(rule);
    painter.drawLine(ruler.edge);

    const double digits = QString::number(ruler.positions - 1).size();
    const int stride = tickStride(size * (digits > 1 ? 0.5 + 0.7 * digits : 0.9) / ruler.spacing);
    const double indent = (digits - 1) * size * 0.3 * std::abs(ruler.outward.x());
    const QRectF view({}, viewport);
    const QFont font = painter.font();
    painter.setFont(sizedFont(font, size));
    for (int position = 0; position < ruler.positions; position += stride) {
        const QPointF tick = ruler.tickOf(position);
        if (!view.contains(tick) || (ruler.isShown && !ruler.isShown(position))) continue;
        painter.setPen(rule);
        painter.drawLine(tick, tick + ruler.outward * 3.5);
        paintCentredText(painter, tick + ruler.outward * (size * 1.05 + indent),
                         QString::number(position), colours().mutedInk);
    }
    painter.setFont(sizedFont(font, size + 3, true));
    paintCentredText(painter, ruler.edge.center() + ruler.outward * (size * 2.45 + 2 * indent),
                     QString(axisName(ruler.axis)), axisColour(ruler.axis));
}

int tickStride(double least) {
    for (int power = 1;; power *= 10)
        for (const int step : {1, 2, 5})
            if (step * power >= least || power > kMaxGridNodes) return step * power;
}

} // namespace toroscope
