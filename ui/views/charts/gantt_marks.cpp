#include "ui/views/charts/gantt_marks.h"

#include "core/base/phrases.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "ui/model/qt_text.h"
#include "ui/views/charts/maintenance_marks.h"
#include "ui/views/charts/plot_style.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

namespace toroscope::plot {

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
    painter.setClipRect(window.area.adjusted(-1, -1, 1, 1));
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
               const GanttWindow& window) {
    constexpr int kRoomForSign = 12;
    const auto failures = series.failures().between(window.from, window.to + kTick);
    if (std::ssize(failures) * kRoomForSign > window.area.width()) return;
    painter.save();
    painter.setClipRect(window.area);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const series::Failure& failure : failures) {
        series.jobs().forEachStretch(
            failure.time, failure.time, [&](const series::Stretch& stretch) {
                if (stretch.to != failure.time ||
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

void drawJobNames(QPainter& painter, std::span<const series::Stretch> stretches,
                  const FollowedRun& run, const UnitRows& rows, const GanttWindow& window) {
    constexpr std::size_t kMostNamed = 24;
    constexpr int kMostUnits = 4096;
    if (stretches.size() > kMostNamed || rows.count() > kMostUnits) return;
    const QFontMetrics metrics = painter.fontMetrics();
    for (const series::Stretch& stretch : stretches) {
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

QString spotText(const GanttPicture::Spot& spot, const FollowedRun& run) {
    const auto period = [&](Time from, Time to) {
        const std::string start = clockText(run.setup(), from);
        return htmlText(to == kNever ? "from " + start
                                     : "for " + spanText(to - from) + " from " + start);
    };
    if (spot.downtime) {
        const auto windows = windowsBetween(run.setup(), spot.downtime->from, spot.downtime->from);
        return "<b>Unit " + htmlText(hostOrPartName(run.setup(), spot.downtime->unit)) +
               (windowBehind(*spot.downtime, windows) ? " is in maintenance" : " is down") +
               "</b><br>" + period(spot.downtime->from, spot.downtime->to);
    }
    if (!spot.stretch) return {};
    const series::Stretch& stretch = *spot.stretch;
    const Workload& workload = run.snapshot->workload();
    const Request& request = workload.requestOf(stretch.job);
    QString text = "<b>Job " + htmlText(workload[stretch.job].name) + "</b>, " +
                   (request.shape.empty() ? "" : shapeText(request) + ", ") +
                   htmlText(counted(request.units, "unit")) + "<br>Runs " +
                   period(stretch.from, stretch.to);
    if (const auto title = workload.titleOf(stretch.job); !title.empty())
        text += "<br>Named " + htmlText(title);
    if (stretch.previous >= 0) text += "<br>Started again after a failure";
    if (stretch.ended == series::kNotYet) return text;
    const Step& ending = run.series->history().steps()[stretch.ended - 1];
    const bool byWindow =
        ending.event >= 0 && run.setup().events[ending.event].action == Action::Maintenance;
    if (ending.kind == StepKind::Stop)
        text += byWindow ? "<br>Then the maintenance stops it" : "<br>Then a failure stops it";
    if (ending.kind == StepKind::Kill) text += "<br>Then it is killed";
    return text;
}

} // namespace toroscope::plot
