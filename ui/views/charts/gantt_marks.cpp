#include "ui/views/charts/gantt_marks.h"

#include "core/base/phrases.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "ui/model/palette.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"
#include "ui/views/charts/maintenance_marks.h"
#include "ui/views/charts/plot_style.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>

namespace toroscope::plot {
namespace {

QRect tallestOf(const std::vector<QRect>& blocks) {
    return std::ranges::max(blocks, {}, &QRect::height);
}

/// A disc with two bars for a preemption, and with a clock's hands for a time-out.
void drawEndSign(QPainter& painter, QPointF centre, StepKind ending) {
    painter.setPen(QPen(colours().paper, 1));
    painter.setBrush(colours().caution);
    painter.drawEllipse(centre, 6, 6);
    painter.setPen(QPen(colours().paper, 1.5));
    if (ending == StepKind::Preempt) {
        for (const double x : {-1.7, 1.7})
            painter.drawLine(centre + QPointF(x, -3), centre + QPointF(x, 3));
    } else {
        painter.drawPolyline(QPolygonF{centre + QPointF(0, -4), centre, centre + QPointF(3.5, 0)});
    }
}

/// An arrow to the job's next place, which is striped for as long as the job does no work.
void drawMove(QPainter& painter, const series::Stretch& left, const QRect& from,
              const series::RunSeries& series, const UnitRows& rows, const GanttWindow& window) {
    const std::vector<series::Stretch> all = series.jobs().stretchesOf(left.job);
    const auto next = std::ranges::upper_bound(all, left.started, {}, &series::Stretch::started);
    if (next == all.end()) return;
    series::Stretch pause = *next;
    pause.to = std::min(pause.to, pause.from + series.history().setup()->rules.migrationTime);
    const std::vector<QRect> blocks = blocksOf(pause, series, rows, window);
    if (blocks.empty()) return;
    if (pause.to > pause.from)
        for (const QRect& block : blocks) {
            painter.fillRect(block, seeThrough(colours().paper, 0.6));
            painter.fillRect(block, QBrush(colours().capacity[static_cast<int>(Capacity::Moving)],
                                           Qt::BDiagPattern));
        }
    constexpr int kLeastWithArrow = 4;
    if (from.height() < kLeastWithArrow) return;
    // Slanted, so that the moves of one instant do not lie on each other, or on the cursor.
    const QPointF tail(window.xOf(left.to) - 7, from.center().y() + 0.5);
    const QPointF tip(tail.x() + 14, tallestOf(blocks).center().y() + 0.5);
    const QPointF back = (tail - tip) * (5 / QLineF(tail, tip).length());
    const QPointF aside = QPointF(-back.y(), back.x()) * 0.7;
    for (const auto& [colour, width] : {std::pair(colours().paper, 3.6), {colours().ink, 1.6}}) {
        painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawEllipse(tail, 1, 1);

        painter.drawLine(tail, tip);
        painter.drawPolyline(QPolygonF{tip + back + aside, tip, tip + back - aside});
    }
}

/// Each beside the middle of its rows, between ticks, as far as there is room.
void drawGroupLabels(QPainter& painter, std::span<const PartGroup> groups, const UnitRows& rows,
                     const GanttWindow& window) {
    const QFontMetrics metrics = painter.fontMetrics();
    const QRect& area = window.area;
    int freeFrom = area.top();
    for (const PartGroup& group : groups) {
        const int end = rows.rowOf(group.parts.last()) + 1;
        const int top = qRound(window.yOf(end - group.parts.count()));
        const int bottom = qRound(window.yOf(end));
        const int y = (top + bottom) / 2;
        if (y < freeFrom || y > area.bottom()) continue;
        freeFrom = y + metrics.height();
        const QRect bracket(area.left() - 3, top, 2, std::max(bottom - top - 1, 1));
        painter.fillRect(bracket & area.adjusted(-3, 0, 0, 0), colours().mutedInk);
        const QString name = qText(group.name);
        painter.drawText(area.left() - 6 - metrics.horizontalAdvance(name),
                         y + metrics.capHeight() / 2 + 1, name);
    }
}

QString howItBegan(const series::Stretch& stretch, const FollowedRun& run) {
    const std::vector<series::Stretch> all = run.series->jobs().stretchesOf(stretch.job);
    const auto own = std::ranges::find(all, stretch.started, &series::Stretch::started);
    if (own == all.begin()) return {};
    const Time pause = run.setup().rules.migrationTime;
    switch (std::prev(own)->endedBy) {
    case StepKind::Preempt: return "<br>Started again after it was preempted";
    case StepKind::Lift:
        return "<br>Moved here" +
               (pause > Time::zero() ? ", which takes " + htmlText(spanText(pause)) : QString());
    default: return "<br>Started again after a failure";
    }
}

} // namespace

std::vector<QRect> blocksOf(const series::Stretch& stretch, const series::RunSeries& series,
                            const UnitRows& rows, const GanttWindow& window) {
    constexpr int kLeastSide = 3;
    const Time end = std::min(stretch.to, series.readUntil());
    if (end < window.from || stretch.from > window.to) return {};
    std::vector<int> held = series.placementOf(stretch).units();
    for (int& each : held)
        each = rows.rowOf(each);
    std::ranges::sort(held);

    const QRect band = window.between(stretch.from, end, kLeastSide).toRect();
    std::vector<QRect> blocks;
    for (const int row : held) {
        if (row + 1 <= window.firstRow || row >= window.firstRow + window.rowCount) continue;
        const int top = std::min(qRound(window.yOf(row)), window.area.bottom());
        const int bottom = std::max(qRound(window.yOf(row + 1)), top + 1) - 1;
        if (blocks.empty() || top > blocks.back().bottom() + 1)
            blocks.emplace_back(band.left(), top, band.width(), kLeastSide);
        blocks.back().setBottom(std::max(blocks.back().bottom(), bottom));
    }
    return blocks;
}

void drawEmphasisedJob(QPainter& painter, JobId job, const series::RunSeries& series,
                       const UnitRows& rows, const GanttWindow& window) {
    const QColor colour = distinctColour(series.history().colours().of(job));
    std::vector<QRect> blocks;
    for (const series::Stretch& stretch : series.jobs().stretchesOf(job))
        std::ranges::copy(blocksOf(stretch, series, rows, window), std::back_inserter(blocks));
    painter.save();
    painter.setClipRect(window.area.adjusted(-1, -1, 1, 1),
                        painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    if (!blocks.empty()) painter.fillRect(window.area, seeThrough(colours().paper, 0.5));
    for (const QRect& block : blocks)
        painter.fillRect(block.adjusted(-1, -1, 1, 1), colours().ink);
    for (const QRect& block : blocks)
        painter.fillRect(block, colour);
    painter.restore();

    constexpr int kBriefWidth = 12;
    for (const series::JobSpan& span : series.jobs().spansOf(job, series.readUntil())) {
        if (span.to < window.from || span.from > window.to) continue;
        const QRect band = window.between(span.from, span.to, 2).toRect();
        // A brief job on a few units is a speck, so a line leads up to it.
        if (span.running && band.width() < kBriefWidth)
            painter.fillRect(band.center().x(), band.top(), 1, band.height(),
                             seeThrough(colours().ink, 0.35));
        painter.fillRect(band.left(), band.bottom() + 2, band.width(), span.running ? 4 : 2,
                         span.running ? colour : colours().waiting);
    }
}

void drawStops(QPainter& painter, const series::RunSeries& series, const UnitRows& rows,
               const GanttWindow& window, Time until) {
    constexpr int kRoomForSign = 12;
    const auto failures =
        series.failures().between(window.from, std::min(window.to, until) + kTick);
    if (std::ssize(failures) * kRoomForSign > window.area.width()) return;
    painter.save();
    painter.setClipRect(window.area);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const series::Failure& failure : failures) {
        series.jobs().forEachStretch(
            failure.time, failure.time, [&](const series::Stretch& stretch) {
                if (stretch.to != failure.time || stretch.endedBy == StepKind::Lift ||
                    !failure.parts->intersects(series.placementOf(stretch).parts))
                    return;
                const std::vector<QRect> blocks = blocksOf(stretch, series, rows, window);
                if (blocks.empty()) return;
                for (const QRect& block : blocks)
                    painter.fillRect(block.right() - 1, block.top(), 2, block.height(),
                                     colours().failure);
                const QRect tallest = std::ranges::max(blocks, {}, &QRect::height);
                paintFailureSign(painter, QPointF(tallest.right(), tallest.center().y()), 5.5);
            });
    }
    painter.restore();
}

void drawInterruptions(QPainter& painter, std::span<const series::Stretch> stretches,
                       const series::RunSeries& series, const UnitRows& rows,
                       const GanttWindow& window, Time until) {
    constexpr int kRoomForSign = 12;
    std::vector<series::Stretch> cut;
    for (const series::Stretch& stretch : stretches)
        if (stretch.to <= std::min(window.to, until) &&
            (stretch.endedBy == StepKind::Preempt || stretch.endedBy == StepKind::Lift ||
             (stretch.endedBy == StepKind::Kill &&
              series.history().steps()[stretch.ended - 1].timesOut())))
            cut.push_back(stretch);
    if (std::ssize(cut) * kRoomForSign > window.area.width()) return;
    painter.save();
    painter.setClipRect(window.area);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const series::Stretch& stretch : cut) {
        const std::vector<QRect> blocks = blocksOf(stretch, series, rows, window);
        if (blocks.empty()) continue;
        const QRect tallest = tallestOf(blocks);
        if (stretch.endedBy == StepKind::Lift) {
            drawMove(painter, stretch, tallest, series, rows, window);
            continue;
        }
        for (const QRect& block : blocks)
            painter.fillRect(block.right() - 1, block.top(), 2, block.height(), colours().caution);
        drawEndSign(painter, QPointF(tallest.right(), tallest.center().y()), stretch.endedBy);
    }
    painter.restore();
}

void drawJobNames(QPainter& painter, std::span<const series::Stretch> stretches,
                  const FollowedRun& run, const UnitRows& rows, const GanttWindow& window,
                  Time until) {
    constexpr std::size_t kMostNamed = 24;
    constexpr int kMostUnits = 4096;
    if (stretches.size() > kMostNamed || rows.count() > kMostUnits) return;
    const QFontMetrics metrics = painter.fontMetrics();
    for (series::Stretch stretch : stretches) {
        stretch.to = std::min(stretch.to, until);
        if (stretch.from >= stretch.to) continue;
        const std::vector<QRect> blocks = blocksOf(stretch, *run.series, rows, window);
        if (blocks.empty()) continue;
        const QRect room = std::ranges::max(blocks, {}, &QRect::height) & window.area;
        const auto name =
            QString::fromStdString(run.snapshot->workload()[stretch.job].name).simplified();
        if (room.height() < metrics.ascent() || room.width() < metrics.horizontalAdvance(name) + 4)
            continue;
        const QRect place =
            metrics.boundingRect(room, Qt::AlignCenter, name).adjusted(-2, 0, 2, 0) & room;
        painter.fillRect(place, seeThrough(colours().paper, 0.75));
        painter.setPen(colours().ink);
        painter.drawText(room, Qt::AlignCenter | Qt::TextDontClip, name);
    }
}

void drawUnitLabels(QPainter& painter, const RunSetup& setup, const UnitRows& rows,
                    const GanttWindow& window) {
    const QFontMetrics metrics = painter.fontMetrics();
    const double rowHeight = window.area.height() / window.rowCount;
    const auto every = static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::ceil((metrics.height() + 4) / rowHeight))));
    painter.setPen(colours().mutedInk);
    const auto groups = setup.machine->groups();
    if (every > 1 && groups.size() > 1 && window.rowCount >= 2 * groups.front().parts.count())
        return drawGroupLabels(painter, groups, rows, window);
    for (int row = static_cast<int>(window.firstRow) / every * every; row < rows.count();
         row += every) {
        const int y = static_cast<int>(window.yOf(row + 0.5));
        if (y > window.area.bottom()) break;
        if (y < window.area.top()) continue;
        const QString name = QString::fromStdString(hostOrPartName(setup, rows.unitIn(row)));
        painter.fillRect(window.area.left() - 3, y, 3, 1, colours().freeLink);
        painter.drawText(window.area.left() - 6 - metrics.horizontalAdvance(name),
                         y + metrics.capHeight() / 2 + 1, name);
    }
}

QString jobHeading(const RunSetup& setup, JobId job) {
    const Workload& workload = *setup.workload;
    const Request& request = workload.requestOf(job);
    return "<b>Job " + htmlText(workload[job].name) + "</b>, " +
           (request.shape.empty() ? "" : shapeText(request) + ", ") +
           htmlText(counted(request.units, setup.machine->unitNoun())) +
           (request.topology == Topology::Twisted ? ", twisted" : "");
}

QString ownerLines(const Workload& workload, JobId job) {
    const Owner& owner = workload[job].owner;
    QString text;
    if (const auto title = workload.titleOf(job); !title.empty())
        text += "<br>Named " + htmlText(title);
    if (owner.user >= 0) text += "<br>User " + htmlText(workload.users[owner.user]);
    if (owner.queue >= 0) text += "<br>Queue " + htmlText(workload.queues[owner.queue]);
    if (owner.priority != 0) text += "<br>Priority " + countText(owner.priority);
    return text;
}

QString spotText(const GanttPicture::Spot& spot, const FollowedRun& run) {
    const auto period = [&](Time from, Time to) {
        const std::string start = clockText(run.setup(), from);
        return htmlText(to == kNever ? "from " + start
                                     : "for " + spanText(to - from) + " from " + start);
    };
    if (spot.downtime) {
        const auto windows = windowsBetween(run.setup(), spot.downtime->from, spot.downtime->from);
        return "<b>" + unitTitle(*run.setup().machine) + ' ' +
               htmlText(hostOrPartName(run.setup(), spot.downtime->unit)) +
               (windowBehind(*spot.downtime, windows) ? " is in maintenance" : " is down") +
               "</b><br>" + period(spot.downtime->from, spot.downtime->to);
    }
    if (!spot.stretch) return {};
    const series::Stretch& stretch = *spot.stretch;
    const Workload& workload = run.snapshot->workload();
    QString text = jobHeading(run.setup(), stretch.job) + "<br>Runs " +
                   period(stretch.from, stretch.to) + ownerLines(workload, stretch.job) +
                   howItBegan(stretch, run);
    if (stretch.ended == series::kNotYet) return text;
    const Step& ending = run.series->history().steps()[stretch.ended - 1];
    const bool byWindow =
        ending.event >= 0 && run.setup().events[ending.event].action == Action::Maintenance;
    if (ending.kind == StepKind::Stop)
        text += byWindow ? "<br>Then the maintenance stops it" : "<br>Then a failure stops it";
    if (ending.kind == StepKind::Preempt) text += "<br>Then it is preempted";
    if (ending.kind == StepKind::Lift) text += "<br>Then it moves";
    if (ending.kind == StepKind::Kill)
        text += ending.timesOut() ? "<br>Then the time that it asked for is over, and it is killed"
                                  : "<br>Then it is killed";
    return text;
}

} // namespace toroscope::plot
