#include "ui/features/puzzle/schedule_chart.h"

#include "core/analysis/explain/job_life.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"

#include <QPainter>

#include <algorithm>

namespace toroscope {

int wholeHours(Time time) {
    return static_cast<int>(std::chrono::round<std::chrono::hours>(time).count());
}

ScheduleChart::ScheduleChart(Rows rows, const QString& name) : m_rows(rows) {
    setObjectName(name);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ScheduleChart::present(Content content) {
    m_state = std::move(content.state);
    m_colouredAs = std::move(content.colouredAs);
    m_title = content.title;
    m_now = wholeHours(m_state->time);
    m_target = wholeHours(content.target);
    m_hours = std::max(wholeHours(content.until), m_target);
    m_bars.clear();
    QStringList spoken;
    for (std::size_t index = 0; index < m_state->workload().jobs.size(); ++index) {
        const auto job = static_cast<JobId>(index);
        const JobLife life(m_state->history, job, m_state->step);
        const Step* start =
            life.starts.empty() ? nullptr : &m_state->history.steps()[life.starts[0]];
        const int from = start != nullptr ? wholeHours(start->time) : m_now;
        const Bar& bar =
            m_bars.emplace_back(Bar{job, from, from + wholeHours(m_state->workload()[job].run),
                                    start != nullptr ? start->placement : nullptr});
        m_hours = std::max(m_hours, bar.to);
        if (start != nullptr)
            spoken << QString("Job %1 runs from hour %2 to hour %3.")
                          .arg(index + 1)
                          .arg(from)
                          .arg(bar.to);
    }
    ++m_hours;
    setAccessibleName(m_title);
    setAccessibleDescription(spoken.empty() ? "No job has started." : spoken.join(' '));
    updateGeometry();
    update();
}

int ScheduleChart::rowCount() const {
    if (!m_state) return 1;
    return m_rows == Rows::Jobs ? static_cast<int>(m_bars.size()) + 1
                                : m_state->machine().unitCount();
}

QSize ScheduleChart::minimumSizeHint() const {
    const int line = fontMetrics().height();
    return {20 * line, (4 + (m_rows == Rows::Jobs ? rowCount() : 5)) * line};
}

// A title and the rules' names go above, and the hours below.
QRectF ScheduleChart::plotArea() const {
    const double line = fontMetrics().height();
    const double labels =
        fontMetrics().horizontalAdvance(m_rows == Rows::Jobs ? "Free units" : "Unit 0");
    return QRectF(rect()).adjusted(labels + 14, 2 * line + 8, -14, -line - 6);
}

QRectF ScheduleChart::cell(int from, int to, int row, int rows) const {
    const QRectF area = plotArea();
    const double hour = area.width() / m_hours;
    const double pitch = area.height() / rowCount();
    return {area.left() + from * hour, area.top() + row * pitch, (to - from) * hour, rows * pitch};
}

void ScheduleChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().paper);
    if (!m_state) return;
    paintAxis(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_rows == Rows::Jobs) {
        paintJobRows(painter);
        paintFreeRow(painter);
        // Near each other, the two names would overlap.
        paintRule(painter, m_now, Qt::SolidLine, std::abs(m_now - m_target) < 4 ? "" : "now");
    } else {
        paintUnitRows(painter);
    }
    paintRule(painter, m_target, Qt::DashLine, "best allocator");
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(rect().adjusted(8, 4, -8, 0), Qt::AlignLeft | Qt::AlignTop, m_title);
}

void ScheduleChart::paintAxis(QPainter& painter) const {
    const double room = fontMetrics().horizontalAdvance("00 h ");
    const int every = 1 + static_cast<int>(room / std::max(1.0, cell(0, 1, 0).width()));
    for (int hour = 0; hour <= m_hours; ++hour) {
        const QRectF line = cell(hour, hour, 0, rowCount());
        painter.setPen(colours().floor);
        painter.drawLine(line.topLeft(), line.bottomLeft());
        if (hour % every != 0) continue;
        painter.setPen(colours().mutedInk);
        painter.drawText(QRectF(line.left() - room, line.bottom() + 2, 2 * room, height()),
                         Qt::AlignHCenter | Qt::AlignTop, QString::number(hour) + " h");
    }
}

void ScheduleChart::paintLabel(QPainter& painter, int row, const QString& text) const {
    painter.setPen(colours().ink);
    painter.drawText(cell(0, 0, row).adjusted(-plotArea().left(), 0, -6, 0),
                     Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, text);
}

void ScheduleChart::paintBar(QPainter& painter, const Bar& bar, const QRectF& box,
                             const QString& text) const {
    const QColor colour = jobColour(*m_colouredAs, bar.job);
    const QColor fill = bar.placement ? colour : mixed(colours().paper, colour, 0.15);
    painter.setPen(bar.placement ? QPen(colours().paper)
                                 : QPen(wireColour(colour), 1, Qt::DashLine));
    painter.setBrush(fill);
    painter.drawRect(box);
    painter.setPen(textColourOn(fill));
    if (box.width() >= fontMetrics().horizontalAdvance(text) &&
        box.height() >= fontMetrics().ascent() - 2)
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
}

void ScheduleChart::paintRule(QPainter& painter, int hour, Qt::PenStyle style,
                              const QString& text) const {
    const QRectF line = cell(hour, hour, 0, rowCount());
    painter.setPen(QPen(colours().ink, 1.5, style));
    painter.drawLine(line.topLeft() - QPointF(0, 3), line.bottomLeft());
    const double wide = fontMetrics().horizontalAdvance(text);
    painter.drawText(QPointF(std::min(line.left() - wide / 2, width() - wide - 4), line.top() - 6),
                     text);
}

void ScheduleChart::paintJobRows(QPainter& painter) const {
    for (int row = 0; const Bar& bar : m_bars) {
        paintLabel(painter, row, "Job " + qText(m_state->workload()[bar.job].name));
        const QRectF box = cell(bar.from, bar.to, row++);
        const double margin = box.height() / 10;
        paintBar(painter, bar, box.adjusted(0, margin, 0, -margin),
                 QString::number(bar.to - bar.from) + " h");
    }
}

// One number for each stretch of hours in which it stays the same.
void ScheduleChart::paintFreeRow(QPainter& painter) const {
    const auto freeAt = [this](int hour) {
        int free = m_state->machine().unitCount();
        for (const Bar& bar : m_bars)
            if (bar.placement && bar.from <= hour && hour < bar.to)
                free -= bar.placement->unitCount;
        return free;
    };
    paintLabel(painter, rowCount() - 1, "Free units");
    for (int from = 0, to = 1; from < m_hours; from = to++) {
        while (to < m_hours && freeAt(to) == freeAt(from))
            ++to;
        const QRectF box = cell(from, to, rowCount() - 1);
        painter.setPen(colours().paper);
        painter.setBrush(colours().freeUnit);
        painter.drawRect(box);
        painter.setPen(textColourOn(colours().freeUnit));
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, QString::number(freeAt(from)));
    }
}

void ScheduleChart::paintUnitRows(QPainter& painter) const {
    const Machine& machine = m_state->machine();
    const int side = machine.dims()[0];
    const bool isLine = side == rowCount();
    for (int unit = 0; unit < rowCount(); unit += isLine ? 1 : side)
        paintLabel(painter, unit,
                   isLine ? "Unit " + QString::number(unit) : qText(machine.partName(unit)));
    for (const Bar& bar : m_bars) {
        const auto holds = [&](int unit) {
            return unit < rowCount() && bar.placement && bar.placement->parts.contains(unit);
        };
        for (int first = 0, end = 1; first < rowCount(); first = end++) {
            if (!holds(first)) continue;
            while (holds(end))
                ++end;
            paintBar(painter, bar, cell(bar.from, bar.to, first, end - first),
                     qText(m_state->workload()[bar.job].name));
        }
    }
}

} // namespace toroscope
