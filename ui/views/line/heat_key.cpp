#include "ui/views/line/heat_key.h"

#include "ui/model/palette.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <set>

namespace toroscope {
namespace {

std::set<Impact::Level> levelsOnSelectedLine(const Subject& subject) {
    const Machine& machine = subject.machine();
    const LineId line = subject.selectedLine();
    std::set<Impact::Level> levels;
    const auto note = [&](PartId part) {
        if (!subject.isDown(part)) levels.insert(subject.heatOf(part));
    };
    for (int position = 0; position < machine.lines()->line(line.axis).length; ++position)
        note(machine.lines()->unitOn(line, position));
    for (int link = 0; link < std::ssize(machine.lines()->line(line.axis).links); ++link)
        note(machine.lines()->linkPart(line, link));
    return levels;
}

} // namespace

void paintHeatKey(QPainter& painter, const QRectF& row, const Subject& subject) {
    constexpr double kSwatch = 10;
    constexpr double kGap = 12;
    const QString heading = "If lost:";
    const auto levels = levelsOnSelectedLine(subject);
    painter.save();
    painter.setFont(sizedFont(painter.font(), 11));
    const QFontMetricsF metrics(painter.font());
    const auto widthOf = [&](Impact::Level level) {
        return kGap + kSwatch + 4 + metrics.horizontalAdvance(subject.heat()->captionOf(level));
    };
    double width = metrics.horizontalAdvance(heading);
    for (const Impact::Level level : levels)
        width += widthOf(level);

    // Cut short, the captions would all read alike, so a narrow view shrinks them.
    painter.translate(row.center());
    const double scale = std::min(1.0, row.width() / width);
    painter.scale(scale, scale);
    const double baseline = metrics.capHeight() / 2;
    painter.setPen(colours().mutedInk);
    painter.drawText(QPointF(-width / 2, baseline), heading);
    painter.setPen(colours().ink);
    double x = metrics.horizontalAdvance(heading) - width / 2;
    for (const Impact::Level level : levels) {
        painter.fillRect(QRectF(x + kGap, -kSwatch / 2, kSwatch, kSwatch), heatColour(level));
        painter.drawText(QPointF(x + kGap + kSwatch + 4, baseline),
                         subject.heat()->captionOf(level));
        x += widthOf(level);
    }
    painter.restore();
}

} // namespace toroscope
