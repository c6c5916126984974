#include "ui/views/grid/link_messages.h"

#include "core/analysis/explain/contention.h"
#include "ui/model/palette.h"
#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/labels.h"
#include "ui/views/grid/neighbour_star.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"
#include "ui/views/picture/subject.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr int kMostEnvelopes = 6;
constexpr std::size_t kMostSenders = 4;

/// The load of one message, if every rank sends one to each of the others and few enough cross.
double loadOfEnvelope(const Subject& subject, const LinkShare& largest) {
    const int partners = std::max(1, subject.snapshot().workload()[largest.job].size - 1);
    return std::max(1.0 / partners, largest.load / kMostEnvelopes);
}

/// Above the link if there is room, and else below it.
QRectF placeOfLinkCard(QSizeF size, QPointF link, const GridScene& scene) {
    const double clear = std::clamp(scene.layout.pitch() * 0.7, 24.0, 70.0);
    const QRectF view = scene.view().adjusted(4, 4, -4, -4);
    const double above = link.y() - clear - size.height();
    return {
        {std::max(view.left(), std::min(link.x() - size.width() / 2, view.right() - size.width())),
         above >= view.top() ? above : link.y() + clear},
        size};
}

} // namespace

void paintLinkMessages(QPainter& painter, const GridScene& scene, const Subject& subject) {
    const auto selected =
        std::ranges::find(scene.callouts, Callout::Role::Selected, &Callout::role);
    const auto& traffic = subject.snapshot().traffic;
    if (selected == scene.callouts.end() || !selected->present || !traffic) return;
    const Grid& grid = scene.layout.grid();
    const Hop& hop = selected->wire.hop;
    const Hop back{hop.to, hop.from, hop.axis, !hop.backward};
    const Hop& way =
        traffic->loadOn(grid.directed(back)) > traffic->loadOn(grid.directed(hop)) ? back : hop;
    std::vector<LinkShare> senders = sharersOf(*traffic, grid.directed(way));
    const QPointF link = pixelOf(selected->wire.at(0.5));
    if (senders.empty() || !scene.room().contains(link)) return;
    std::ranges::stable_sort(senders, std::greater(), &LinkShare::load);
    QString title = "Messages on this link, going " + hopLabel(way);
    if (senders.size() > kMostSenders) {
        title += QString(": %1 of %2 jobs").arg(kMostSenders).arg(senders.size());
        senders.resize(kMostSenders);
    }

    const double scale = letteringScale();
    const double row = 24 * scale;
    const double pitch = 26 * scale;
    painter.setFont(sizedFont(painter.font(), 13 * scale, true));
    const QFontMetricsF metrics(painter.font());
    const double nameWidth = 70 * scale;
    const QRectF card = placeOfLinkCard(
        {std::max(metrics.horizontalAdvance(title), nameWidth + kMostEnvelopes * pitch) + row,
         row * (1.4 + static_cast<double>(senders.size()))},
        link, scene);
    paintCasedLine(painter, QPolygonF{link, QPointF(link.x(), card.center().y())}, colours().ink,
                   1.5);
    painter.setPen(QPen(colours().ink, 1));
    painter.setBrush(colours().paper);
    painter.drawRoundedRect(card, 5, 5);
    QRectF line(card.topLeft() + QPointF(row / 2, row / 5), QSizeF(card.width() - row, row));
    painter.drawText(line, Qt::AlignVCenter, title);
    const double each = loadOfEnvelope(subject, senders.front());
    for (const LinkShare& sender : senders) {
        line.translate(0, row);
        painter.setPen(colours().ink);
        painter.drawText(line, Qt::AlignVCenter,
                         metrics.elidedText("Job " + jobCaption(subject, sender.job),
                                            Qt::ElideRight, nameWidth));
        const QColor fill = mixed(jobColour(subject.snapshot(), sender.job), colours().paper, 0.3);
        for (int index = 0; index < std::max(1L, std::lround(sender.load / each)); ++index)
            paintEnvelope(painter,
                          {line.left() + nameWidth + (index + 0.5) * pitch, line.center().y()},
                          fill);
    }
}

} // namespace toroscope
