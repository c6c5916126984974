#include "ui/views/grid/labels.h"

#include "ui/model/palette.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>

namespace toroscope {

bool LabelRoom::claim(const QRectF& box) {
    if (!m_bounds.contains(box) ||
        std::ranges::any_of(m_taken, [&](const QRectF& other) { return other.intersects(box); }))
        return false;
    m_taken.push_back(box);
    return true;
}

QRectF pillAround(const QPainter& painter, QPointF centre, const QString& text) {
    const double height = painter.font().pixelSize() * 1.5;
    const double width = QFontMetricsF(painter.font()).horizontalAdvance(text) + height * 0.45;
    QRectF box(0, 0, std::max(width, height), height);
    box.moveCenter(centre);
    return box;
}

void paintPill(QPainter& painter, const QRectF& box, const QString& text, const QColor& fill,
               const QColor& border) {
    painter.setPen(QPen(border.isValid() ? border : colours().paper, 1.2));
    painter.setBrush(fill);
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
    paintCentredText(painter, box.center(), text, textColourOn(fill));
}

void paintCasedLine(QPainter& painter, const QPolygonF& course, const QColor& colour, double width,
                    bool dotted) {
    painter.setPen(QPen(seeThrough(colours().paper, 0.85), width + 2, Qt::SolidLine, Qt::FlatCap,
                        Qt::RoundJoin));
    if (!dotted) painter.drawPolyline(course);
    painter.setPen(QPen(colour, dotted ? width * 0.7 : width, dotted ? Qt::DotLine : Qt::SolidLine,
                        Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(course);
}

void paintArrowhead(QPainter& painter, const QLineF& line, const QColor& colour, double length) {
    if (line.length() == 0) return;
    const QPointF back = (line.p1() - line.p2()) * (length / line.length());
    const QPointF aside = QPointF(-back.y(), back.x()) * 0.5;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{line.p2(), line.p2() + back + aside, line.p2() + back - aside});
}

void paintEnvelope(QPainter& painter, QPointF centre, const QColor& fill) {
    QRectF box({}, QSizeF(22, 15) * letteringScale());
    box.moveCenter(centre);
    painter.setPen(QPen(colours().ink, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(fill);
    painter.drawRect(box);
    painter.drawPolyline(QPolygonF{box.topLeft(), centre + QPointF(0, 1), box.topRight()});
}

} // namespace toroscope
