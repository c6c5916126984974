#include "ui/views/pod/pod_annotations.h"

#include "ui/model/palette.h"
#include "ui/views/picture/signs.h"
#include "ui/views/pod/pod_picking.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr QMarginsF kNotePadding(6, 4, 4, 4);

double heightOfNoteText(const PodScene& scene, const QString& text, bool bold, double width) {
    if (text.isEmpty()) return 0;
    return QFontMetricsF(sizedFont(scene.viewing.font, scene.rooms.textSize, bold))
        .boundingRect({0, 0, width, 0}, Qt::TextWordWrap, text)
        .height();
}

void paintPodLabel(QPainter& painter, const QFont& base, const PodLabel& label) {
    constexpr int kNarrowest = 75;
    QFont font = sizedFont(base, std::max(label.size, 1.0), label.bold);
    QString text = label.text;
    if (label.widest > 0 && QFontMetricsF(font).horizontalAdvance(text) > label.widest) {
        const bool slightly = QFontMetricsF(font).horizontalAdvance(text) * 0.87 < label.widest;
        font.setStretch(slightly ? 87 : kNarrowest);
        text = QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, label.widest * 1.1);
    }
    const QFontMetricsF metrics(font);
    const double width = metrics.horizontalAdvance(text);
    const QPointF start(-width * label.anchor, metrics.capHeight() / 2);
    painter.setFont(font);
    if (label.backing.isValid()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(label.backing);
        painter.drawRoundedRect(QRectF(label.at + QPointF(start.x() - 2.5, -label.size * 0.62),
                                       QSizeF(width + 5, label.size * 1.24)),
                                3, 3);
    }
    painter.setPen(label.colour);
    if (label.angle == 0) return painter.drawText(label.at + start, text);
    painter.save();
    painter.translate(label.at);
    painter.rotate(label.angle);
    painter.drawText(start, text);
    painter.restore();
}

void paintPodNote(QPainter& painter, const PodScene& scene, const PodNote& note) {
    if (note.about) {
        const QLineF leader({note.box.right(), note.box.center().y()}, *note.about);
        painter.setBrush(note.colour);
        for (const QPen& pen :
             {QPen(seeThrough(colours().paper, 0.8), 3.6), QPen(note.colour, 1.4)}) {
            painter.setPen(pen);
            painter.drawLine(leader);
            painter.drawEllipse(leader.p2(), 2, 2);
        }
    }
    painter.setPen(QPen(note.colour, 1.5));
    painter.setBrush(colours().paper);
    painter.drawRoundedRect(note.box, 4, 4);
    QRectF room = note.box - kNotePadding;
    for (const bool title : {true, false}) {
        const QString& text = title ? note.title : note.text;
        painter.setFont(sizedFont(scene.viewing.font, scene.rooms.textSize, title));
        painter.setPen(title ? mixed(note.colour, colours().ink, 0.25) : colours().ink);
        painter.drawText(room, Qt::TextWordWrap, text);
        room.setTop(room.top() + heightOfNoteText(scene, text, title, room.width()));
    }
}

void paintPodSign(QPainter& painter, const PodSign& sign) {
    switch (sign.kind) {
    case PodSign::Kind::Down: return paintFailureSign(painter, sign.at, sign.radius);
    case PodSign::Kind::Draining: return paintDrainSign(painter, sign.at, sign.radius);
    case PodSign::Kind::Blocker: return paintBlockerSign(painter, sign.at, sign.radius);
    }
}

} // namespace

void placePodNotes(PodScene& scene, std::size_t legendRows) {
    QRectF room = scene.rooms.column;
    if (room.isEmpty()) {
        const auto first = std::ranges::find_if(
            scene.notes, [](const PodNote& note) { return note.part.has_value(); });
        if (first != scene.notes.end() && scene.focus().showsRacks())
            scene.heading = first->title + ". " + first->text;
        return;
    }
    room.setBottom(room.bottom() - scene.rooms.textSize * (1.9 * legendRows + 1.5));
    for (PodNote& note : scene.notes) {
        const double width = (room - kNotePadding).width();
        const double height = heightOfNoteText(scene, note.title, true, width) +
                              heightOfNoteText(scene, note.text, false, width) +
                              kNotePadding.top() + kNotePadding.bottom();
        if (height > room.height()) continue;
        note.box = QRectF(room.topLeft(), QSizeF(room.width(), height));
        room.setTop(note.box.bottom() + 6);
    }
}

void paintPodAnnotations(QPainter& painter, const PodScene& scene) {
    const QFont font = painter.font();
    const QRectF bounds({}, scene.viewing.viewport);
    if (const auto part = scene.subject.selectedPart(); part && scene.machine.isUnit(*part))
        paintRing(painter, outlineOfChip(scene, *part), 1.6);
    else if (part && scene.machine.linkOf(*part))
        paintPodHover(painter, scene, *part, false);
    for (const PodLabel& label : scene.labels)
        if (bounds.adjusted(-80, -20, 80, 20).contains(label.at))
            paintPodLabel(painter, font, label);
    painter.setFont(font);
    paintFlightPaths(painter, scene.arrows, scene.rooms.textSize);
    for (const PodSign& sign : scene.signs)
        paintPodSign(painter, sign);
    for (const PodNote& note : scene.notes)
        if (!note.box.isEmpty()) paintPodNote(painter, scene, note);
    const double usual = scene.rooms.textSize * 1.15;
    const double room = bounds.width() - 16;
    const double width =
        QFontMetricsF(sizedFont(font, usual, true)).horizontalAdvance(scene.heading);
    paintPodLabel(painter, font,
                  {.at = {bounds.center().x(), scene.rooms.textSize * 1.2},
                   .text = scene.heading,
                   .size = std::clamp(std::floor(usual * room / (width + 1)), 10.0, usual),
                   .colour = colours().ink,
                   .bold = true,
                   .widest = room / 1.1 < width ? room / 1.1 : 0,
                   .backing = colours().background});
    painter.setFont(font);
}

void paintPodHover(QPainter& painter, const PodScene& scene, PartId part, bool doomed) {
    if (scene.machine.isUnit(part))
        return paintHoverShape(painter, outlineOfChip(scene, part), true, doomed);
    for (const PodTarget& target : scene.targets)
        if (target.part == part) paintHoverShape(painter, target.outline, target.closed, doomed);
}

} // namespace toroscope
