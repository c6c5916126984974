#pragma once

#include <QColor>
#include <QLineF>
#include <QPolygonF>
#include <QString>

#include <vector>

class QPainter;

namespace toroscope {

/// Keeps the labels on a picture from covering each other. The first to ask gets the place.
class LabelRoom {
public:
    explicit LabelRoom(const QRectF& bounds) : m_bounds(bounds) {}

    bool claim(const QRectF& box);

private:
    QRectF m_bounds;
    std::vector<QRectF> m_taken;
};

/// The box of a pill round `text`, in the painter's font.
QRectF pillAround(const QPainter& painter, QPointF centre, const QString& text);
/// With no `border`, it is edged in the colour of paper.
void paintPill(QPainter& painter, const QRectF& box, const QString& text, const QColor& fill,
               const QColor& border = {});
/// A line edged in the colour of paper, to show on anything.
void paintCasedLine(QPainter& painter, const QPolygonF& course, const QColor& colour, double width,
                    bool dotted = false);
/// At the end of `line`.
void paintArrowhead(QPainter& painter, const QLineF& line, const QColor& colour, double length);
/// A message.
void paintEnvelope(QPainter& painter, QPointF centre, const QColor& fill);

} // namespace toroscope
