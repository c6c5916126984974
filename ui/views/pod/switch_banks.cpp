#include "ui/views/pod/switch_banks.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/pod/pod_scene.h"
#include "ui/views/pod/pod_text.h"

#include <algorithm>

namespace toroscope {
namespace {

QRectF shareOfStrip(const PodScene& scene, int index, int count) {
    QRectF box = scene.rooms.strip;
    box.setWidth(box.width() / count);
    return box.translated(box.width() * index, 0).adjusted(0, 0, index + 1 < count ? -6 : 0, 0);
}

/// One switch, or one link, at its spot in a square of sixteen.
void drawBankCell(PodScene& scene, const QRectF& square, int ocs, PartId part, QColor fill,
                  bool chosen) {
    const Subject& subject = scene.subject;
    const double side = square.width() / pod::kCubeSide;
    const auto [across, up] = pod::spotOfSwitch(ocs);
    const QRectF cell(square.bottomLeft() + QPointF(across, -up - 1) * side, QSizeF(side, side));
    if (subject.hasHeat()) fill = heatColour(subject.heatOf(part));
    if (subject.isDown(part)) fill = colours().failure;
    const Pen edge = chosen ? Pen{colours().ink, 2.6} : Pen{axisColour(pod::axisOfSwitch(ocs)), 1};
    scene.drawPlate(cell - QMarginsF(1, 1, 1, 1) * (side * 0.11), fill, edge, 4);
    const QRectF box = scene.pixelsOf(cell);
    scene.targets.push_back({part, box, true});
    const double radius = std::min(box.width() * 0.55, 11.0);
    if (subject.isDown(part))
        scene.signs.push_back({PodSign::Kind::Down, box.center(), radius});
    else if (subject.isBlockingPart(part))
        scene.signs.push_back({PodSign::Kind::Blocker, box.center(), radius * 0.7});
}

/// From the + face of each row's last cube to the − face that it joins. In a plain torus these
/// lines are parallel, and in a twisted one they cross.
void drawWrapDiagram(PodScene& scene, int axis, const QRectF& room) {
    const pod::Slice& slice = scene.focus().slice;
    const int last = slice.sidesInCubes()[axis] - 1;
    std::vector<int> ends;
    std::vector<int> starts;
    for (int index = 0; index < std::ssize(slice.cubes); ++index) {
        if (slice.positionOf(index)[axis] == last) ends.push_back(index);
        if (slice.positionOf(index)[axis] == 0) starts.push_back(index);
    }
    const double size = scene.rooms.textSize;
    const double pitch = std::min(room.height() / ends.size(), size * 2.6);
    const bool named = pitch >= size * 0.75 && room.width() > size * 7;
    const double margin = named ? size * 3.1 : 2;
    const auto heightOf = [&](double row) {
        return room.center().y() + (ends.size() / 2.0 - row - 0.5) * pitch;
    };
    const double lettering = std::min(scene.lettering(0.9), pitch * scene.sheet.scale * 1.05);
    // Lines that are closer than this would run together, so some are left out.
    constexpr double kClosest = 4;
    const auto every = static_cast<int>(std::ceil(kClosest / std::max(pitch, 0.01)));
    for (int row = 0; row < std::ssize(ends); row += every) {
        const auto joined = std::ranges::find(starts, slice.nextAlong(axis, ends[row]));
        const QPointF from(room.left() + margin, heightOf(row));
        const QPointF to(room.right() - margin, heightOf(joined - starts.begin()));
        scene.sketch(PodLayer::Sheet)
            .line(PodScene::onSheet(from), PodScene::onSheet(to),
                  {axisColour(axis), std::clamp(pitch * 0.25, 1.0, 2.6)});
        if (!named) continue;
        const QPointF gap(3, 0);
        scene.labels.push_back({scene.pixelOf(from - gap),
                                qText(pod::cubeName(slice.cubes[ends[row]])) + " +", lettering,
                                colours().ink, false, 1});
        scene.labels.push_back({scene.pixelOf(to + gap),
                                "− " + qText(pod::cubeName(slice.cubes[*joined])), lettering,
                                colours().ink, false, 0});
    }
}

} // namespace

void drawSwitchBanks(PodScene& scene) {
    const double size = scene.rooms.textSize;
    const bool torus = scene.focus().shows == PodFocus::Shows::Torus;
    for (int axis = 0; axis < kAxes; ++axis) {
        const QRectF bank = shareOfStrip(scene, axis, kAxes);
        const QColor colour = axisColour(axis);
        const QString letter = axisLetter(axis);
        scene.drawPlate(bank, mixed(colours().background, colour, 0.07));
        const bool wide = !torus && bank.width() - bank.height() > size * 8;
        QRectF inside = bank.adjusted(4, wide ? 4 : size * 1.7, -4, -4);
        const double side = std::min(inside.height(), inside.width() * (torus ? 0.3 : 1));
        const QRectF square(inside.left(), inside.center().y() - side / 2, side, side);
        for (int spot = 0; spot < pod::kLinksOnFace; ++spot) {
            const int ocs = axis * pod::kLinksOnFace + spot;
            const PartId part = scene.machine.partOfSwitch(ocs);
            const bool shown = scene.focus().shows == PodFocus::Shows::Switch;
            const bool chosen =
                shown ? scene.focus().ocs == ocs : scene.subject.selectedPart() == part;
            drawBankCell(scene, square, ocs, part,
                         chosen ? colour : mixed(colours().paper, colour, 0.3), chosen);
        }
        inside.setLeft(square.right() + 6);
        const auto say = [&](QPointF at, const QString& text, bool title) {
            scene.labels.push_back({scene.pixelOf(at), text, scene.lettering(title ? 1 : 0.92),
                                    title ? colour : colours().mutedInk, title, 0,
                                    (bank.right() - at.x() - 2) * scene.sheet.scale});
        };
        if (wide) {
            const QPointF middle(inside.left(), inside.center().y());
            say(middle - QPointF(0, size * 1.3), "Switches for " + letter, true);
            say(middle, "join +" + letter + " faces", false);
            say(middle + QPointF(0, size * 1.2), "to −" + letter + " faces", false);
            continue;
        }
        QString title = letter + " switches";
        if (torus && bank.width() > size * 15)
            title += isTwistedAlong(scene.focus().slice, axis) ? ": twisted wrap" : ": plain wrap";
        say(bank.topLeft() + QPointF(5, size * 0.95), title, true);
        if (torus) drawWrapDiagram(scene, axis, inside);
    }
}

void drawFaceBanks(PodScene& scene) {
    const double size = scene.rooms.textSize;
    for (int face = 0; face < 2 * kAxes; ++face) {
        const int axis = face / 2;
        const bool plus = face % 2 == 1;
        const QRectF bank = shareOfStrip(scene, face, 2 * kAxes);
        scene.drawPlate(bank, mixed(colours().background, axisColour(axis), 0.07));
        scene.labels.push_back({scene.pixelOf({bank.center().x(), bank.top() + size * 0.95}),
                                (plus ? "+" : "−") + axisLetter(axis) + " links", scene.lettering(),
                                axisColour(axis), true, 0.5, bank.width() * scene.sheet.scale});
        const QRectF inside = bank.adjusted(4, size * 1.8, -4, -4);
        QRectF square({}, QSizeF(1, 1) * std::min(inside.width(), inside.height()));
        square.moveCenter(inside.center());
        for (int spot = 0; spot < pod::kLinksOnFace; ++spot) {
            const pod::OpticalLink link{scene.focus().cube, axis * pod::kLinksOnFace + spot, plus};
            const PartId part = scene.machine.partOf(link);
            const RunningJob* job = scene.subject.holderOf(part);
            QColor fill = job ? jobColour(scene.snapshot(), job->job) : colours().paper;
            if (scene.subject.isDown(scene.machine.partOfSwitch(link.ocs)))
                fill = mixed(colours().failure, colours().paper, 0.3);
            drawBankCell(scene, square, link.ocs, part, fill, scene.subject.selectedPart() == part);
        }
    }
}

} // namespace toroscope
