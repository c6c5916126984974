#pragma once

#include <QFont>
#include <QRectF>
#include <QString>

class QColor;
class QCursor;
class QPainter;
class QPainterPath;
class QPolygonF;

namespace toroscope {

// What both pictures paint alike. Text is always plain, since job names are the user's.

QFont sizedFont(QFont font, double pixels, bool bold = false);
void paintCentredText(QPainter& painter, QPointF centre, const QString& text, const QColor& colour);
/// A pale card with a hairline border, to go behind text.
void paintCard(QPainter& painter, const QRectF& box);
/// A dark card beside the pointer and within `bounds`. The first line is its heading, and the
/// others wrap.
void paintHoverCard(QPainter& painter, QPointF pointer, const QRectF& bounds, const QString& text);
/// The diamond that marks a unit or link as standing in a ghost's way.
void paintBlockerSign(QPainter& painter, QPointF centre, double radius);
/// The stripes that mark a blocking job's unit.
void paintBlockerStripes(QPainter& painter, const QRectF& box);
/// The crossed disc that marks a part as down.
void paintFailureSign(QPainter& painter, QPointF centre, double radius);
/// The triangle that marks a unit as draining.
void paintDrainSign(QPainter& painter, QPointF centre, double radius);
/// The dashes round a part that a click would fail.
void paintDoomedOutline(QPainter& painter, const QPainterPath& path, double width);
/// The slashed ring that marks a node as cut off by failed links.
void paintCutOffSign(QPainter& painter, QPointF centre, double radius);
QPolygonF circleAround(QPointF centre, double radius);
/// An outline in ink, edged with white to show on any colour.
void paintRing(QPainter& painter, const QPolygonF& outline, double width);
/// A few words on a small card.
void paintTag(QPainter& painter, QPointF centre, const QString& text);
/// A hovered unit's outline, which is `closed`, or a link's course. `doomed` if a click fails it.
void paintHoverShape(QPainter& painter, const QPolygonF& points, bool closed, bool doomed);
/// Crosshairs with a failure sign beside them.
QCursor breakCursor(double pixelRatio);
/// Says why there is no picture.
void paintNotice(QPainter& painter, const QRectF& bounds, const QString& text);

} // namespace toroscope
