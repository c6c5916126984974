#include "ui/views/picture/signs.h"

#include "ui/model/palette.h"
#include "ui/views/picture/magnification.h"

#include <QCursor>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

/// Breaks at spaces. The last row takes all that is left, however long.
QStringList wrappedRows(const QString& text, const QFontMetricsF& metrics, double width) {
    constexpr int kMostRows = 5;
    QStringList rows;
    for (const QString& word : text.split(' ')) {
        const bool joins =
            rows.size() == kMostRows ||
            (!rows.empty() && metrics.horizontalAdvance(rows.back() + ' ' + word) <= width);
        if (joins)
            rows.back() += ' ' + word;
        else
            rows += word;
    }
    return rows;
}

} // namespace

QFont sizedFont(QFont font, double pixels, bool bold) {
    font.setPixelSize(std::max(1, qRound(pixels)));
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    return font;
}

void paintCentredText(QPainter& painter, QPointF centre, const QString& text,
                      const QColor& colour) {
    const QFontMetricsF metrics(painter.font());
    painter.setPen(colour);
    painter.drawText(centre + QPointF(-metrics.horizontalAdvance(text), metrics.capHeight()) / 2,
                     text);
}

void paintCard(QPainter& painter, const QRectF& box) {
    painter.setPen(QPen(colours().rule, 1));
    painter.setBrush(seeThrough(colours().paper, 0.92));
    painter.drawRoundedRect(QRectF(box.toRect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
}

void paintHoverCard(QPainter& painter, QPointF pointer, const QRectF& bounds, const QString& text) {
    constexpr double kPadding = 7;
    const double lineHeight = 16 * letteringScale();
    const double widest = 340 * letteringScale();
    const auto fontOf = [base = painter.font()](int line) {
        return sizedFont(base, 12 * letteringScale(), line == 0);
    };

    QStringList lines;
    for (const QString& paragraph : text.split('\n'))
        lines += lines.empty() ? QStringList(paragraph)
                               : wrappedRows(paragraph, QFontMetricsF(fontOf(1)), widest);
    double width = 0;
    for (int line = 0; line < lines.size(); ++line) {
        const QFontMetricsF metrics(fontOf(line));
        lines[line] = metrics.elidedText(lines[line], Qt::ElideMiddle, widest);
        width = std::max(width, metrics.horizontalAdvance(lines[line]));
    }

    QRectF box(pointer + QPointF(20, 18),
               QSizeF(width + 2 * kPadding, lines.size() * lineHeight + kPadding));
    if (box.right() > bounds.right()) box.moveRight(pointer.x() - 10);
    if (box.bottom() > bounds.bottom()) box.moveBottom(pointer.y() - 10);
    box.moveTopLeft({std::max(box.left(), bounds.left()), std::max(box.top(), bounds.top())});

    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().ink);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(colours().paper);
    for (int line = 0; line < lines.size(); ++line) {
        painter.setFont(fontOf(line));
        painter.drawText(box.topLeft() + QPointF(kPadding, (line + 1) * lineHeight), lines[line]);
    }
}

void paintBlockerSign(QPainter& painter, QPointF centre, double radius) {
    const QPointF across(radius, 0);
    const QPointF down(0, radius);
    painter.setPen(QPen(colours().paper, radius / 6));
    painter.setBrush(colours().ink);
    painter.drawPolygon(QPolygonF{centre - down, centre + across, centre + down, centre - across});
    painter.setPen(QPen(colours().paper, radius / 4, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(centre - across * 0.45, centre + across * 0.45);
}

void paintBlockerStripes(QPainter& painter, const QRectF& box) {
    const double step = std::max(4.0, box.height() / 3);

    painter.save();
    painter.setClipRect(box);
    painter.setPen(QPen(seeThrough(colours().ink, 0.5), step / 5));
    for (int stripe = 0; stripe * step < box.width() + box.height(); ++stripe) {
        const double x = box.left() + stripe * step;
        painter.drawLine(QPointF(x, box.top()), QPointF(x - box.height(), box.bottom()));
    }
    painter.restore();
}

void paintFailureSign(QPainter& painter, QPointF centre, double radius) {
    painter.setPen(QPen(colours().paper, std::max(1.0, radius / 5)));
    painter.setBrush(colours().failure);
    painter.drawEllipse(centre, radius, radius);
    const double arm = radius * 0.38;
    painter.setPen(QPen(colours().paper, radius / 3.8, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre - QPointF(arm, arm), centre + QPointF(arm, arm));
    painter.drawLine(centre - QPointF(arm, -arm), centre + QPointF(arm, -arm));
}

void paintDrainSign(QPainter& painter, QPointF centre, double radius) {
    const QPolygonF triangle{centre + QPointF(-0.9, -0.6) * radius,
                             centre + QPointF(0.9, -0.6) * radius, centre + QPointF(0, radius)};
    painter.setBrush(colours().paper);
    for (const auto& [colour, width] :
         {std::pair(colours().paper, 0.7), std::pair(colours().failure, 0.34)}) {
        painter.setPen(QPen(colour, width * radius, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolygon(triangle);
    }
}

void paintDoomedOutline(QPainter& painter, const QPainterPath& path, double width) {
    painter.strokePath(
        path, QPen(colours().paper, width + 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    QPen dashes(colours().failure, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    dashes.setDashPattern({2, 1});
    painter.strokePath(path, dashes);
}

QPolygonF circleAround(QPointF centre, double radius) {
    constexpr int kSides = 24;
    QPolygonF circle;
    for (int side = 0; side < kSides; ++side)
        circle << centre + QLineF::fromPolar(radius, 360.0 * side / kSides).p2();
    return circle;
}

void paintRing(QPainter& painter, const QPolygonF& outline, double width) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colours().paper, width + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolygon(outline);
    painter.setPen(QPen(colours().ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolygon(outline);
}

void paintTag(QPainter& painter, QPointF centre, const QString& text) {
    painter.setFont(sizedFont(painter.font(), 11, true));
    QRectF box(0, 0, QFontMetricsF(painter.font()).horizontalAdvance(text) + 12, 18);
    box.moveCenter(centre);
    paintCard(painter, box);
    paintCentredText(painter, centre, text, colours().ink);
}

void paintHoverShape(QPainter& painter, const QPolygonF& points, bool closed, bool doomed) {
    if (doomed) {
        QPainterPath outline;
        outline.addPolygon(points);
        if (closed) {
            outline.closeSubpath();
            painter.fillPath(outline, seeThrough(colours().failure, 0.35));
        }
        paintDoomedOutline(painter, outline, 3);
    } else if (closed) {
        paintRing(painter, points, 1.2);
    } else {
        painter.setPen(QPen(colours().ink, 2.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(points);
    }
}

void paintCutOffSign(QPainter& painter, QPointF centre, double radius) {
    painter.setBrush(colours().paper);
    painter.setPen(QPen(colours().paper, radius * 0.6));
    painter.drawEllipse(centre, radius * 0.8, radius * 0.8);
    painter.setPen(QPen(colours().cutOff, radius * 0.3));
    painter.drawEllipse(centre, radius * 0.8, radius * 0.8);
    const QPointF arm = QPointF(0.5, -0.5) * radius;
    painter.drawLine(centre - arm, centre + arm);
}

QCursor breakCursor(double pixelRatio) {
    constexpr QPoint kHotSpot(9, 9);
    QPixmap picture(QSize(32, 32) * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    const QPointF centre = kHotSpot + QPointF(0.5, 0.5);
    for (const QPen& pen : {QPen(colours().paper, 3), QPen(colours().ink, 1)}) {
        painter.setPen(pen);
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
            painter.drawLine(centre + way * 3, centre + way * 8);
    }
    paintFailureSign(painter, {20, 20}, 6.5);
    painter.end();
    return QCursor(picture, kHotSpot.x(), kHotSpot.y());
}

void paintNotice(QPainter& painter, const QRectF& bounds, const QString& text) {
    painter.setPen(colours().mutedInk);
    painter.drawText(bounds.adjusted(24, 8, -24, -8), Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace toroscope
