#include "ui/views/machine/callouts.h"

#include "ui/model/palette.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr double kCalloutPadding = 7;
constexpr std::size_t kMostLeaders = 4;

QSizeF calloutSize(const Scene& scene, const QFont& font, const QString& text) {
    const QStringList lines = text.split('\n');
    double width = 0;
    for (int line = 0; line < lines.size(); ++line)
        width = std::max(width, QFontMetricsF(sizedFont(font, scene.textSize(), line == 0))
                                    .horizontalAdvance(lines[line]));
    return {std::min(width + 1, scene.textSize() * 20) + 2 * kCalloutPadding,
            lines.size() * scene.textSize() * 1.3 + 8};
}

QPointF nearestOn(const QRectF& box, QPointF point) {
    return {std::clamp(point.x(), box.left(), box.right()),
            std::clamp(point.y(), box.top(), box.bottom())};
}

QLineF leaderTo(const QRectF& box, const std::vector<QPointF>& ends) {
    const QPointF end = std::ranges::min(ends, {}, [&](QPointF each) {
        const QPointF way = each - nearestOn(box, each);
        return QPointF::dotProduct(way, way);
    });
    return {nearestOn(box, end), end};
}

} // namespace

void placeCallouts(Scene& scene, const QFont& font) {
    constexpr int kSteps = 26;
    constexpr std::size_t kMostEnds = 40;
    for (SceneCallout& callout : scene.callouts) {
        std::erase_if(callout.pieces, [](const auto& piece) { return piece.empty(); });
        // Among layers, leaders would cross the planes between.
        const std::size_t most = scene.lattice.spread() > 0 && !callout.part ? 1 : kMostLeaders;
        callout.pieces.resize(std::min(callout.pieces.size(), most));
        if (callout.pieces.empty()) continue;
        std::vector<QPointF> ends;
        const std::vector<QPointF>& all = callout.pieces.front();
        for (std::size_t index = 0; index < all.size(); index += 1 + all.size() / kMostEnds)
            ends.push_back(all[index]);
        const QSizeF size = calloutSize(scene, font, callout.text);
        const QRectF range = scene.room.adjusted(3, 3, -size.width() - 3, -size.height() - 3);
        QRectF best;
        double least = 1e9;
        for (int place = 0; place < kSteps * kSteps; ++place) {
            const auto [row, column] = std::div(place, kSteps);
            const QRectF box(range.topLeft() +
                                 QPointF(range.width() * column, range.height() * row) /
                                     (kSteps - 1),
                             size);
            double cost = std::abs(leaderTo(box, ends).length() - 26);
            if (cost >= least) continue;
            cost += 900 * scene.cover.shareTaken(box.adjusted(-4, -4, 4, 4));
            for (const SceneCallout& other : scene.callouts)
                if (other.box.intersects(box.adjusted(-4, -4, 4, 4))) cost += 5000;
            if (cost < least) std::tie(least, best) = std::pair(cost, box);
        }
        callout.box = best;
    }
    std::erase_if(scene.callouts,
                  [](const SceneCallout& callout) { return callout.box.isEmpty(); });
}

void paintCallouts(QPainter& painter, const Scene& scene) {
    const QFont font = painter.font();
    for (const SceneCallout& callout : scene.callouts) {
        for (const std::vector<QPointF>& piece : callout.pieces) {
            const QLineF leader = leaderTo(callout.box, piece);
            painter.setBrush(callout.colour);
            for (const QPen& pen :
                 {QPen(seeThrough(colours().paper, 0.8), 3.6), QPen(callout.colour, 1.4)}) {
                painter.setPen(pen);
                painter.drawLine(leader);
                painter.drawEllipse(leader.p2(), 2, 2);
            }
        }
    }
    const double size = scene.textSize();
    for (const SceneCallout& callout : scene.callouts) {
        painter.setPen(QPen(callout.colour, 1.5));
        painter.setBrush(colours().paper);
        painter.drawRoundedRect(callout.box, 4, 4);
        QRectF row = callout.box.adjusted(kCalloutPadding, 4, -kCalloutPadding, 0);
        row.setHeight(size * 1.3);
        for (bool first = true; const QString& line : callout.text.split('\n')) {
            painter.setFont(sizedFont(font, size, first));
            painter.setPen(first ? mixed(callout.colour, colours().ink, 0.25) : colours().ink);
            painter.drawText(
                row, Qt::AlignLeft | Qt::AlignVCenter,
                QFontMetricsF(painter.font()).elidedText(line, Qt::ElideMiddle, row.width() + 1));
            row.translate(0, row.height());
            first = false;
        }
    }
}

} // namespace toroscope
