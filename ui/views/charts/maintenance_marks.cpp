#include "ui/views/charts/maintenance_marks.h"

#include "ui/model/palette.h"

#include <QPainter>

#include <algorithm>

namespace toroscope::plot {
namespace {

std::vector<QRect> blocksOfWindow(const TimedEvent& window, const UnitRows& rows,
                                  const GanttWindow& view) {
    const QRect band = view.between(window.at, window.at + window.duration.value(), 3).toRect();
    std::vector<QRect> blocks;
    for (int y = band.top(); y <= band.bottom(); ++y) {
        if (!window.parts.contains(rows.unitIn(std::min(view.rowAt(y), rows.count() - 1))))
            continue;
        if (blocks.empty() || blocks.back().bottom() + 1 < y)
            blocks.emplace_back(band.left(), y, band.width(), 1);
        blocks.back().setBottom(y);
    }
    return blocks;
}

} // namespace

QColor maintenanceColour() {
    return {colours().capacity[static_cast<int>(Capacity::Maintenance)]};
}

std::vector<const TimedEvent*> windowsBetween(const RunSetup& setup, Time from, Time to) {
    std::vector<const TimedEvent*> windows;
    for (const TimedEvent& event : setup.events)
        if (event.action == Action::Maintenance && event.at <= to &&
            event.at + event.duration.value() > from)
            windows.push_back(&event);
    return windows;
}

const TimedEvent* windowBehind(const series::Downtime& downtime,
                               std::span<const TimedEvent* const> windows) {
    const auto found = std::ranges::find_if(windows, [&](const TimedEvent* window) {
        return window->at == downtime.from && window->parts.contains(downtime.unit);
    });
    return found == windows.end() ? nullptr : *found;
}

void drawWindowFrames(QPainter& painter, const RunSetup& setup, const UnitRows& rows,
                      const GanttWindow& view) {
    const QString name = "Maintenance";
    const QFontMetrics metrics = painter.fontMetrics();
    painter.save();
    painter.setBrush(Qt::NoBrush);
    for (const TimedEvent* window : windowsBetween(setup, view.from, view.to)) {
        const std::vector<QRect> blocks = blocksOfWindow(*window, rows, view);
        if (blocks.empty()) continue;
        painter.setPen(maintenanceColour());
        for (const QRect& block : blocks)
            painter.drawRect(block.adjusted(0, 0, -1, -1));
        const QRect tallest = std::ranges::max(blocks, {}, &QRect::height);
        QRect label(0, 0, metrics.horizontalAdvance(name) + 6, metrics.height());
        // A window is often brief, so its name may stand upright in it.
        const bool upright = label.width() > tallest.width();
        const QSize needed = upright ? label.size().transposed() : label.size();
        if (needed.width() > tallest.width() || needed.height() > tallest.height()) continue;
        label.moveCenter({});
        painter.save();
        painter.translate(tallest.center());
        painter.rotate(upright ? -90 : 0);
        painter.fillRect(label, seeThrough(colours().paper, 0.9));
        painter.setPen(colours().ink);
        painter.drawText(label, Qt::AlignCenter, name);
        painter.restore();
    }
    painter.restore();
}

} // namespace toroscope::plot
