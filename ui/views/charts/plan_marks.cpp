#include "ui/views/charts/plan_marks.h"

#include "core/base/phrases.h"
#include "core/engine/clock_text.h"
#include "core/engine/snapshot.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/charts/gantt_marks.h"
#include "ui/views/charts/maintenance_marks.h"
#include "ui/views/charts/plot_style.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>
#include <ranges>

namespace toroscope::plot {
namespace {

using PlannedKind = PlannedBlock::Kind;

/// As pale as the rest of what is to come.
QColor expectedFill(const QColor& colour) {
    return mixed(colour, colours().paper, 0.5);
}

/// Nearly hollow, where it is large enough to have an inside.
void paintReservedRect(QPainter& painter, const QRect& rect, const QColor& colour) {
    constexpr int kLeastHollow = 4;
    const int least = std::min(rect.width(), rect.height());
    const int border = least >= 14 ? 2 : 1;
    if (least < kLeastHollow) return painter.fillRect(rect, mixed(colour, colours().paper, 0.3));
    painter.fillRect(rect, wireColour(colour));
    painter.fillRect(rect.adjusted(border, border, -border, -border),
                     mixed(colour, colours().paper, 0.78));
}

void paintTrialRect(QPainter& painter, const QRect& rect) {
    const QColor colour = ghostColour(Ghost::Kind::Candidate);
    painter.setPen(QPen(colour, rect.height() > 6 ? 2 : 1, Qt::DashLine));
    painter.setBrush(seeThrough(colour, 0.14));
    painter.drawRect(rect.adjusted(1, 1, -1, -1));
}

} // namespace

bool PlanDrawing::isInTheWay(const PlannedBlock& block) const {
    return selected && block.job && std::ranges::count(marks.blockingJobs, *block.job) > 0;
}

bool PlanDrawing::isDrawn(const PlannedBlock& block) const {
    if (alone) return true;
    if (block.kind != PlannedKind::Reserved) return false;
    return &block == &plan.blocks[plan.blocks.size() - plan.reservations] ||
           block.job == selected || isInTheWay(block);
}

std::vector<QRect> PlanDrawing::rectsOf(Time from, Time until,
                                        const std::vector<RowRun>& runs) const {
    from = std::max(from, run.time);
    if (until <= from || until <= window.from || from >= window.to) return {};
    const int left = qRound(window.xOf(from));
    const int width = std::max(qRound(window.xOf(until)) - left, 1);
    std::vector<QRect> rects;
    for (const auto& [first, end] : runs) {
        const int top = qRound(window.yOf(first));
        const QRect rect =
            QRect(left, top, width, std::max(qRound(window.yOf(end)) - top, 1)) & window.area;
        if (rect.isEmpty()) continue;
        if (rects.empty() || rect.top() > rects.back().bottom() + 1) rects.push_back(rect);
        rects.back().setBottom(std::max(rects.back().bottom(), rect.bottom()));
    }
    return rects;
}

// Only for a job that fits now, and that a reservation or the order of the queue holds back.
std::vector<QRect> PlanDrawing::rectsIfStartedNow() const {
    const auto place = std::ranges::find(marks.ghosts, Ghost::Kind::Candidate, &Ghost::kind);
    if (!selected || run.find(*selected) != nullptr || place == marks.ghosts.end() ||
        !marks.blockingParts.empty())
        return {};
    const std::vector<PartId> units = place->placement.units();
    if (units.empty() || units.back() >= rows.count()) return {};
    return rectsOf(run.time, run.time + run.workload()[*selected].estimate, rowRunsOf(units, rows));
}

void PlanDrawing::paintBlock(QPainter& painter, const PlannedBlock& block, bool recedes) const {
    const std::vector<QRect> rects = rectsOf(block.from, block.until, block.rows);
    if (rects.empty()) return;
    if (!block.job) {
        const QColor hatch =
            block.kind == PlannedKind::Failed ? colours().failure : maintenanceColour();
        for (const QRect& rect : rects)
            painter.fillRect(rect, QBrush(hatch, Qt::BDiagPattern));
        return;
    }
    const QColor colour = jobColour(run, *block.job);
    for (const QRect& rect : rects) {
        if (block.kind == PlannedKind::Running) {
            painter.fillRect(rect, expectedFill(colour));
        } else {
            paintReservedRect(painter, rect, colour);
        }
        if (recedes) painter.fillRect(rect, seeThrough(colours().paper, 0.6));
        if (block.job != selected || block.kind != PlannedKind::Reserved) continue;
        painter.setPen(colours().ink);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect.adjusted(-1, -1, 0, 0));
    }
    const QRect room = std::ranges::max(rects, {}, &QRect::height);
    const QString name = qText(run.workload()[*block.job].name).simplified();
    const QFontMetrics metrics = painter.fontMetrics();
    if (room.height() < metrics.ascent() || room.width() < metrics.horizontalAdvance(name) + 6)
        return;
    painter.setPen(recedes ? colours().mutedInk : colours().ink);
    painter.drawText(room, Qt::AlignCenter | Qt::TextDontClip, name);
}

void PlanDrawing::paint(QPainter& painter) const {
    constexpr std::size_t kMostSigns = 12;
    painter.save();
    painter.setClipRect(window.area);
    if (alone && run.time < window.to) {
        QRect future = window.area;
        future.setLeft(qRound(window.xOf(run.time)));
        painter.fillRect(future, expectedFill(colours().floor));
    }
    const auto standsOut = [this](const PlannedBlock& block) {
        return (selected && block.job == selected) || isInTheWay(block);
    };
    const bool anyStandsOut = std::ranges::any_of(plan.blocks, standsOut);
    for (const PlannedBlock& block : plan.blocks)
        if (isDrawn(block) && !standsOut(block)) paintBlock(painter, block, anyStandsOut);
    for (const PlannedBlock& block : plan.blocks)
        if (isDrawn(block) && standsOut(block)) paintBlock(painter, block, false);

    const std::vector<QRect> trial = rectsIfStartedNow();
    for (const QRect& rect : trial)
        paintTrialRect(painter, rect);
    painter.setRenderHint(QPainter::Antialiasing);
    std::size_t signs = 0;
    for (const PlannedBlock& block : plan.blocks | std::views::reverse) {
        if (block.kind != PlannedKind::Reserved || !isInTheWay(block)) continue;
        QRect clash;
        for (const QRect& rect : rectsOf(block.from, block.until, block.rows))
            for (const QRect& wanted : trial)
                if ((rect & wanted).height() > clash.height()) clash = rect & wanted;
        if (!clash.isEmpty() && ++signs <= kMostSigns)
            paintBlockerSign(painter, QPointF(clash.left(), clash.center().y() + 0.5), 6.5);
    }
    painter.restore();
}

void PlanDrawing::paintKey(QPainter& painter, const QRect& room) const {
    const QFontMetrics metrics = painter.fontMetrics();
    const auto later = std::ranges::count_if(plan.blocks, [this](const PlannedBlock& block) {
        return block.kind == PlannedKind::Reserved && isDrawn(block) && block.from >= window.to;
    });
    const auto drawn = std::ranges::count_if(plan.blocks, [this](const PlannedBlock& block) {
        return block.kind == PlannedKind::Reserved && isDrawn(block);
    });
    QString reserved = plan.reservations == 0 ? "Nothing reserved"
                       : drawn < plan.reservations
                           ? QString("%1 of %2 reservations").arg(drawn).arg(plan.reservations)
                           : qText(counted(plan.reservations, "reservation"));
    if (later > 0) reserved += QString(", %1 further right").arg(later);

    // From the right, for as long as there is room.
    int right = room.right();
    const auto add = [&](const QString& text, const auto& paintSwatch) {
        const int side = metrics.ascent();
        const int left = right - metrics.horizontalAdvance(text);
        if (left - side - 4 < room.left()) return;
        painter.save();
        paintSwatch(QRect(left - side - 4, room.center().y() - side / 2 + 1, side, side));
        painter.restore();
        painter.setPen(colours().mutedInk);
        painter.drawText(QRect(left, room.top(), right - left + 1, room.height()),
                         Qt::AlignVCenter | Qt::TextDontClip, text);
        right = left - side - 16;
    };
    const QColor sample = colours().accent;
    add(reserved, [&](const QRect& box) { paintReservedRect(painter, box, sample); });
    if (!rectsIfStartedNow().empty())
        add("If it started now", [&](const QRect& box) { paintTrialRect(painter, box); });
    add(alone ? "Running, by its estimate" : "What will happen",
        [&](const QRect& box) { painter.fillRect(box, expectedFill(sample)); });
}

const PlannedBlock* PlanDrawing::blockAt(QPoint point) const {
    for (const PlannedBlock& block : plan.blocks | std::views::reverse)
        if (isDrawn(block))
            for (const QRect& rect : rectsOf(block.from, block.until, block.rows))
                if (rect.contains(point)) return &block;
    return nullptr;
}

QString PlanDrawing::textOf(const PlannedBlock& block) const {
    const auto clock = [this](Time time) { return htmlText(clockText(*run.setup, time)); };
    if (!block.job)
        return QString(block.kind == PlannedKind::Failed ? "<b>Down</b> "
                                                         : "<b>In maintenance</b> ") +
               (block.until == kNever ? "for good" : "until " + clock(block.until));
    QString text = jobHeading(*run.setup, *block.job);
    if (block.kind == PlannedKind::Running) {
        text += "<br>By its estimate, it runs until " + clock(block.until);
    } else {
        text += "<br>Reserved for " + htmlText(spanText(block.until - block.from)) + " from " +
                clock(block.from);
    }
    if (block.anyUnits) text += "<br>Any free units will do, so these rows are only an example";
    if (isInTheWay(block))
        text += "<br>In the way of job " + htmlText(run.workload()[selected.value()].name);
    return text + ownerLines(run.workload(), *block.job);
}

} // namespace toroscope::plot
