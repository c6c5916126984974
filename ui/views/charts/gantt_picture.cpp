#include "ui/views/charts/gantt_picture.h"

#include "ui/views/charts/maintenance_marks.h"
#include "ui/views/charts/plot_style.h"

#include <QPainter>
#include <QPainterPath>

#include <bit>
#include <map>

namespace toroscope::plot {

GanttPicture::GanttPicture(const series::RunSeries& series, const UnitRows& rows,
                           const GanttWindow& window)
    : m_window(window), m_colours(series.history().colours()), m_known(series.readUntil()),
      m_owners(static_cast<std::size_t>(window.area.width()) * window.area.height()),
      m_image(window.area.size(), QImage::Format_RGB32) {
    chooseStretches(series);
    placeStretches(series, rows);
    placeDowntimes(series, rows);
    colourIn();
}

GanttPicture::Pixels GanttPicture::columnsOf(Time from, Time to) const {
    const int width = m_window.area.width();
    const double scale = width / (static_cast<double>(m_window.span().count()) * m_columnWidth);
    const auto columnOf = [&](Time time) {
        const Time since =
            std::clamp(std::min(time, m_known), m_window.from, m_window.to) - m_window.from;
        return std::min(qRound(static_cast<double>(since.count()) * scale) * m_columnWidth, width);
    };
    return {columnOf(from), columnOf(to)};
}

GanttPicture::Pixels GanttPicture::linesOfRow(int row) const {
    const auto lineOf = [this](int edge) {
        const double line = std::ceil(m_window.yOf(edge) - m_window.area.top() - 0.5);
        return static_cast<int>(std::clamp<double>(line, 0, m_window.area.height()));
    };
    return {lineOf(row), lineOf(row + 1)};
}

void GanttPicture::chooseStretches(const series::RunSeries& series) {
    // Looking up placements is what takes time, so a crowd of them gets wider columns.
    constexpr std::size_t kMostStretches = 20'000;
    constexpr int kWidestColumn = 16;
    for (bool crowded = true; crowded;) {
        crowded = false;
        m_stretches.clear();
        series.jobs().forEachStretch(
            m_window.from, m_window.to, [&](const series::Stretch& stretch) {
                if (crowded) return;
                const auto [left, right] = columnsOf(stretch.from, stretch.to);
                if (left < right) m_stretches.push_back(stretch);
                crowded = m_stretches.size() > kMostStretches && m_columnWidth < kWidestColumn;
            });
        if (crowded) m_columnWidth *= 2;
    }
}

void GanttPicture::placeStretches(const series::RunSeries& series, const UnitRows& rows) {
    std::vector<std::uint64_t> unitsInView((rows.count() + 63) / 64);
    for (int y = m_window.area.top(); y <= m_window.area.bottom(); ++y) {
        const PartId unit = rows.unitIn(m_window.rowAt(y));
        unitsInView[unit / 64] |= std::uint64_t{1} << unit % 64;
    }
    std::int32_t owner = 0;
    for (const series::Stretch& stretch : m_stretches) {
        ++owner;
        const Pixels columns = columnsOf(stretch.from, stretch.to);
        for (const PartList::Word& word : series.placementOf(stretch).parts.words()) {
            if (word.index >= std::ssize(unitsInView)) break;
            for (auto bits = word.bits & unitsInView[word.index]; bits != 0; bits &= bits - 1)
                fill(columns, linesOfRow(rows.rowOf(word.index * 64 + std::countr_zero(bits))),
                     owner);
        }
    }
}

void GanttPicture::placeDowntimes(const series::RunSeries& series, const UnitRows& rows) {
    // Even one unit among thousands must show.
    constexpr int kLeastLines = 3;
    const auto windows = windowsBetween(*series.history().setup(), m_window.from, m_window.to);
    for (const series::Downtime& downtime : series.failures().downtimes()) {
        if (downtime.from > m_window.to) break;
        const int row = rows.rowOf(downtime.unit);
        if (row + 1 <= m_window.firstRow || row >= m_window.firstRow + m_window.rowCount) continue;
        const Pixels columns = columnsOf(downtime.from, downtime.to);
        if (columns.first == columns.second) continue;
        auto [top, bottom] = linesOfRow(row);
        bottom = std::min(std::max(bottom, top + kLeastLines), m_window.area.height());
        top = std::max(std::min(top, bottom - kLeastLines), 0);
        m_downtimes.push_back(downtime);
        m_hatches.push_back(
            (windowBehind(downtime, windows) ? maintenanceColour() : colours().failure).rgb());
        fill(columns, {top, bottom}, -static_cast<std::int32_t>(m_downtimes.size()));
    }
}

void GanttPicture::fill(Pixels columns, Pixels lines, std::int32_t owner) {
    for (int line = lines.first; line < lines.second; ++line) {
        const auto start = m_owners.begin() + line * m_window.area.width();
        std::fill(start + columns.first, start + columns.second, owner);
    }
}

void GanttPicture::colourIn() {
    constexpr int kLeastEdged = 5;
    const int width = m_image.width();
    const int known = columnsOf(m_known, m_known).first;
    const QRgb paper = colours().paper.rgb();
    const auto halved = [](QRgb colour) { return colour >> 1 & 0x7F7F7FU; };
    std::vector<QRgb> fills{colours().floor.rgb()};
    for (const series::Stretch& stretch : m_stretches)
        fills.push_back(distinctColour(m_colours.of(stretch.job)).rgb());

    for (int y = 0; y < m_image.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(m_image.scanLine(y));
        const std::int32_t* owners = &m_owners[static_cast<std::size_t>(y) * width];
        for (int x = 0, end = 0; x < known; x = end) {
            const std::int32_t owner = owners[x];
            for (; end < known && owners[end] == owner; ++end)
                pixels[end] = owner >= 0          ? fills[owner]
                              : (end + y) % 5 < 2 ? m_hatches[-owner - 1]
                                                  : paper;
            // A faint edge parts jobs of one colour that follow one another.
            if (owner > 0 && end - x >= kLeastEdged && end < known)
                pixels[end - 1] = 0xFF000000U + halved(fills[owner]) + halved(paper);
        }
        std::fill(pixels + known, pixels + width, paper);
    }
}

void GanttPicture::paintAsRectangles(QPainter& painter, const QRect& area) const {
    const int width = m_image.width();
    const int known = columnsOf(m_known, m_known).first;
    const auto ownerAt = [&](int x, int y) {
        const bool inside = x >= 0 && x < known && y >= 0 && y < m_image.height();
        return inside ? m_owners[static_cast<std::size_t>(y) * width + x] : 0;
    };
    // One path for each colour keeps the file small, and leaves no seams within a job.
    std::map<QRgb, QPainterPath> shapes;
    for (int y = 0; y < m_image.height(); ++y) {
        for (int x = 0, end = 0; x < known; x = end) {
            const std::int32_t owner = ownerAt(x, y);
            while (end < known && ownerAt(end, y) == owner)
                ++end;
            const auto repeatsOn = [&](int line) {
                int column = x;
                while (column < end && ownerAt(column, line) == owner)
                    ++column;
                return column == end && ownerAt(x - 1, line) != owner &&
                       ownerAt(end, line) != owner;
            };
            if (owner == 0 || repeatsOn(y - 1)) continue;
            int bottom = y + 1;
            while (repeatsOn(bottom))
                ++bottom;
            const QColor fill = owner > 0 ? distinctColour(m_colours.of(m_stretches[owner - 1].job))
                                          : QColor(m_hatches[-owner - 1]);
            // A gap parts jobs of one colour that follow one another.
            shapes[fill.rgb()].addRect(x, y, end - x - (end - x >= 5 ? 1 : 0), bottom - y);
        }
    }
    painter.save();
    painter.translate(area.topLeft());
    painter.scale(1.0 * area.width() / width, 1.0 * area.height() / m_image.height());
    painter.fillRect(0, 0, known, m_image.height(), colours().floor);
    for (const auto& [fill, shape] : shapes)
        painter.fillPath(shape, QColor(fill));
    painter.restore();
}

GanttPicture::Spot GanttPicture::spotAt(QPoint point) const {
    point -= m_window.area.topLeft();
    const std::int32_t owner = m_owners[point.y() * m_window.area.width() + point.x()];
    if (owner > 0) return {.stretch = m_stretches[owner - 1]};
    if (owner < 0) return {.downtime = m_downtimes[-owner - 1]};
    return {};
}

} // namespace toroscope::plot
