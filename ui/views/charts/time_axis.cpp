#include "ui/views/charts/time_axis.h"

#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "core/machine/names.h"
#include "ui/model/qt_text.h"
#include "ui/views/charts/maintenance_marks.h"
#include "ui/views/charts/plot_style.h"

#include <QLocale>
#include <QPainter>

#include <cmath>

namespace toroscope::plot {
namespace {

bool isDrainBetween(const TimedEvent& event, Time from, Time to) {
    return event.action == Action::DrainUnit && event.at >= from && event.at < to;
}

void drawDrains(QPainter& painter, const TimeAxis& axis, const RunSetup& setup, Time end,
                const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    for (const TimedEvent& event : setup.events) {
        if (!isDrainBetween(event, axis.from, end)) continue;
        const QPointF tip(axis.xOf(event.at) + 0.5, axis.area.top() - 1.5);
        painter.drawPolygon(QPolygonF{tip, tip + QPointF(-3.5, -6), tip + QPointF(3.5, -6)});
    }
    painter.restore();
}

std::vector<series::TimeTick> ticksInUnit(const QPainter& painter, const TimeAxis& axis,
                                          Time origin, const TimeUnit& unit) {
    const double first = toSeconds(axis.from - origin) / unit.seconds;
    const double last = toSeconds(axis.to - origin) / unit.seconds;
    const auto labelOf = [&](double value) {
        return QLocale(QLocale::English).toString(value, 'g', 12) + ' ' + qText(unit.symbol);
    };
    const int room = painter.fontMetrics().horizontalAdvance(labelOf(std::ceil(last)) + "0000");
    const double step = roundStep((last - first) / std::max(axis.area.width() / room, 2));
    std::vector<series::TimeTick> ticks;
    for (auto index = std::llround(std::ceil(first / step)); index * step <= last; ++index)
        ticks.push_back({origin + fromSeconds(index * step * unit.seconds),
                         labelOf(index * step).toStdString()});
    return ticks;
}

} // namespace

double TimeAxis::xOf(Time time) const {
    return area.left() +
           area.width() * (toSeconds(std::clamp(time, from, to) - from) / toSeconds(span()));
}

Time TimeAxis::timeAt(double x) const {
    const double share = (x - area.left()) / std::max(area.width(), 1);
    if (share >= 1) return to;
    return from + fromSeconds(std::max(share, 0.0) * toSeconds(span()));
}

QRectF TimeAxis::between(Time start, Time end, double leastWidth) const {
    const double left = xOf(start);
    return {left, static_cast<double>(area.top()), std::max(xOf(end) - left, leastWidth),
            static_cast<double>(area.height())};
}

std::vector<series::TimeTick> TimeAxis::ticks(const QPainter& painter,
                                              const RunSetup& setup) const {
    const int room = painter.fontMetrics().horizontalAdvance(QStringLiteral("day 0000 "));
    return series::timeTicks(clockOrigin(setup), from, to, std::max(area.width() / room, 2),
                             calendarOf(setup));
}

void drawTimeLabels(QPainter& painter, const TimeAxis& axis, const RunSetup& setup,
                    std::optional<TimeUnit> unit) {
    constexpr int kOverhang = 10;
    const QFontMetrics metrics = painter.fontMetrics();
    const int y = axis.area.bottom() + 1;
    painter.fillRect(axis.area.left(), y, axis.area.width(), 1, colours().freeLink);
    painter.setPen(colours().mutedInk);
    int takenUntil = std::numeric_limits<int>::min();
    for (const series::TimeTick& tick : unit ? ticksInUnit(painter, axis, clockOrigin(setup), *unit)
                                             : axis.ticks(painter, setup)) {
        const int x = static_cast<int>(axis.xOf(tick.time));
        painter.fillRect(x, y, 1, 4, colours().freeLink);
        const QString label = QString::fromStdString(tick.label);
        const int width = metrics.horizontalAdvance(label);
        const int left = std::max(std::min(x - width / 2, axis.area.right() + kOverhang - width),
                                  axis.area.left() - 2 * kOverhang);
        if (left < takenUntil) continue;
        painter.drawText(left, y + 4 + metrics.ascent(), label);
        takenUntil = left + width + 4;
    }
}

void fadeAfter(QPainter& painter, const TimeAxis& axis, Time cursor, double paleness) {
    painter.fillRect(axis.between(cursor, axis.to).toRect(), seeThrough(colours().paper, paleness));
}

void drawCursor(QPainter& painter, const TimeAxis& axis, Time cursor) {
    if (cursor < axis.from || cursor > axis.to) return;
    painter.fillRect(qRound(axis.xOf(cursor)), axis.area.top() - 2, 1, axis.area.height() + 5,
                     colours().ink);
}

void drawFailureCross(QPainter& painter, QPointF centre, const QColor& colour) {
    constexpr double kArm = 2.6;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.7, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre - QPointF(kArm, kArm), centre + QPointF(kArm, kArm));
    painter.drawLine(centre - QPointF(kArm, -kArm), centre + QPointF(kArm, -kArm));
    painter.restore();
}

void drawFailures(QPainter& painter, const TimeAxis& axis, const RunSetup& setup,
                  const series::FailureRecords& failures, Time until, const QColor& colour) {
    constexpr int kToothPitch = 3;
    constexpr int kRoomForCross = 11;
    const Time end = std::min(until, axis.to) + kTick;
    QColor planned = maintenanceColour();
    planned.setAlpha(colour.alpha());
    for (const TimedEvent* window : windowsBetween(setup, axis.from, axis.to)) {
        const QRectF band = axis.between(window->at, window->at + window->duration.value(), 3);
        painter.fillRect(QRectF(band.left(), band.top() - 7, band.width(), 5), planned);
    }
    drawDrains(painter, axis, setup, end, colour);
    std::vector<std::span<const series::Failure>> teeth;
    std::size_t most = 0;
    for (int x = axis.area.left(); x <= axis.area.right(); x += kToothPitch) {
        const bool last = x + kToothPitch > axis.area.right();
        const auto here = failures.between(
            axis.timeAt(x), last ? end : std::min(axis.timeAt(x + kToothPitch), end));
        if (!here.empty()) teeth.push_back(here);
        most = std::max(most, here.size());
    }
    const bool crowded = std::ssize(teeth) * kRoomForCross > axis.area.width();
    for (const auto& tooth : teeth) {
        const double x = axis.xOf(tooth.front().time);
        if (crowded) {
            const int height = 2 + static_cast<int>((kFailureLaneHeight - 4) * tooth.size() / most);
            const int offset = (static_cast<int>(x) - axis.area.left()) / kToothPitch * kToothPitch;
            painter.fillRect(axis.area.left() + offset, axis.area.top() - 1 - height, 1, height,
                             colour);
        } else {
            drawFailureCross(painter, {x + 0.5, axis.area.top() - kFailureLaneHeight / 2.0},
                             colour);
        }
    }
}

std::string failuresNear(const TimeAxis& axis, double x, const RunSetup& setup,
                         const series::FailureRecords& failures, Time until) {
    constexpr int kReach = 4;
    const Time from = axis.timeAt(x - kReach);
    const Time to = std::min(axis.timeAt(x + kReach), until) + kTick;
    const auto near = failures.between(from, to);
    if (near.empty()) {
        if (const auto windows = windowsBetween(setup, from, axis.timeAt(x + kReach));
            !windows.empty())
            return "Maintenance of " + windowText(setup, *windows.front());
        const auto drain = std::ranges::find_if(
            setup.events, [&](const TimedEvent& event) { return isDrainBetween(event, from, to); });
        if (drain == setup.events.end()) return {};
        return partNames(*setup.machine, drain->parts.ids()) + " began to drain, " +
               clockText(setup, drain->at);
    }
    if (near.size() > 1) return withCommas(std::ssize(near)) + " failures around here";
    return partNames(*setup.machine, near.front().parts->ids()) + " failed, " +
           clockText(setup, near.front().time);
}

} // namespace toroscope::plot
