#include "ui/views/charts/chart_pane.h"

#include "ui/model/qt_text.h"
#include "ui/views/charts/plot_style.h"

#include <QPainter>

namespace toroscope::plot {
namespace {

constexpr int kKeyMarkWidth = 15;
constexpr int kKeyGap = 10;

QString hoverCell(const QString& text) {
    return "<td align=right>&nbsp;&nbsp;" + text.toHtmlEscaped() + "</td>";
}

} // namespace

ChartPane::ChartPane(const StripData& data, QString title, QString meaning)
    : m_data(data), m_title(std::move(title)), m_meaning(std::move(meaning)) {}

int ChartPane::scaleWidth(const QFontMetrics& metrics) const {
    return metrics.horizontalAdvance(QStringLiteral("100%"));
}

void ChartPane::draw(QPainter& painter, const QRect& frame) {
    const QFontMetrics metrics = painter.fontMetrics();
    const int heading = (m_data.comparing() ? 2 : 1) * (metrics.height() + 1);
    m_frame = frame;
    m_keyMeanings.clear();
    m_axis = {frame.adjusted(scaleWidth(metrics) + 5, heading + kFailureLaneHeight,
                             -legendWidth(metrics), -metrics.height() - 4),
              m_data.from, m_data.to};
    drawHeading(painter);
    drawPlot(painter);
    fadeAfter(painter, m_axis, m_data.cursor, 0.62);
    if (m_data.job) drawSelectedJob(painter);
    for (auto run = m_data.runs.rbegin(); run != m_data.runs.rend(); ++run) {
        const double opacity = run + 1 == m_data.runs.rend() ? 1 : 0.4;
        drawFailures(painter, m_axis, run->setup(), run->series->failures(), run->furthest,
                     seeThrough(colours().failure, opacity));
    }
    drawCursor(painter, m_axis, m_data.cursor);
    drawCaptions(painter);
}

void ChartPane::drawHeading(QPainter& painter) const {
    const QFont font = painter.font();
    QRect room(m_frame.topLeft(),
               QPoint(m_axis.area.right(), m_frame.top() + painter.fontMetrics().height()));
    painter.setFont(emphasised(font));
    painter.setPen(colours().ink);
    const QString title = painter.fontMetrics().elidedText(m_title, Qt::ElideRight, room.width());
    painter.drawText(room, Qt::AlignVCenter, title);
    QRect secondLine = room.translated(0, room.height());
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(title) + kKeyGap);
    painter.setFont(font);
    drawKeys(painter, keys(), m_data.comparing() ? secondLine : room);
    for (const Key& note : notes())
        drawKeys(painter, {note}, room);
}

void ChartPane::drawKeys(QPainter& painter, const std::vector<Key>& entries, QRect& room) const {
    const QFontMetrics metrics = painter.fontMetrics();
    const auto fixedWidth = [&](const Key& key) {
        return (key.mark == Key::Mark::None ? 0 : kKeyMarkWidth) + kKeyGap +
               (key.figure.isEmpty() ? 0 : metrics.horizontalAdvance(' ' + key.figure));
    };
    int spare = room.width() + kKeyGap;
    std::vector<int> nameWidths;
    for (const Key& key : entries) {
        nameWidths.push_back(metrics.horizontalAdvance(key.name) + 1);
        spare -= fixedWidth(key) + nameWidths.back();
    }
    // The longest name gives way first. A figure can do without its name, but a note cannot.
    for (; spare < 0 && !entries.empty(); ++spare) {
        const int least = entries.front().figure.isEmpty() ? 3 * metrics.height() : 0;
        if (--*std::ranges::max_element(nameWidths) < least) return;
    }

    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Key& key = entries[index];
        const int y = room.center().y() + 1;
        if (key.mark == Key::Mark::Line) painter.fillRect(room.left(), y - 1, 11, 3, key.colour);
        if (key.mark == Key::Mark::Block)
            painter.fillRect(room.left() + 2, y - 4, 9, 9, key.colour);
        if (key.mark == Key::Mark::Cross)
            drawFailureCross(painter, QPointF(room.left() + 7, y + 0.5), key.colour);
        QRect text = room.adjusted(key.mark == Key::Mark::None ? 0 : kKeyMarkWidth, 0, kKeyGap, 0);
        painter.setPen(colours().mutedInk);
        painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine,
                         metrics.elidedText(key.name, Qt::ElideRight, nameWidths[index]));
        painter.setPen(colours().ink);
        painter.drawText(text.adjusted(nameWidths[index], 0, 0, 0), Qt::AlignVCenter,
                         ' ' + key.figure);
        const int width = fixedWidth(key) + nameWidths[index];
        if (!key.meaning.isEmpty())
            m_keyMeanings.emplace_back(QRect(room.topLeft(), QSize(width, room.height())),
                                       key.meaning);
        room.setLeft(room.left() + width);
    }
}

ChartAxis ChartPane::scale(const QPainter& painter, double top,
                           const std::function<QString(double)>& label) const {
    const bool quarters = m_axis.area.height() > 10 * painter.fontMetrics().height() &&
                          (top == 1 || std::fmod(top, 4) == 0);
    const int parts = quarters ? 4 : 2;
    ChartAxis y;
    for (int part = 0; part <= parts; ++part)
        y.ticks.emplace_back(1.0 * part / parts, label(top * part / parts));
    return y;
}

void ChartPane::drawChart(QPainter& painter, ChartScene& chart, const QRect& band,
                          const std::vector<Curve>& curves, const ChartAxis& y) const {
    constexpr int kOverhang = 18;
    constexpr int kRightMargin = 10; // of the strip
    if (band.isEmpty()) return;
    ChartAxis x{.grid = false};
    if (band.bottom() == m_axis.area.bottom())
        for (const series::TimeTick& tick : m_axis.ticks(painter, m_data.runs.front().setup())) {
            const QString label = QString::fromStdString(tick.label);
            const double end =
                m_axis.xOf(tick.time) + painter.fontMetrics().horizontalAdvance(label) / 2.0;
            x.ticks.emplace_back(m_data.shareOf(tick.time),
                                 end > m_frame.right() + 1 + kRightMargin ? QString() : label);
        }
    chart.layOut({m_frame.adjusted(-kOverhang, 0, 0, 0), x, y, painter.font(), band});
    chart.setCurves(curves);
    chart.paint(painter);
}

void ChartPane::drawSelectedJob(QPainter& painter) const {
    const ChartedRun& run = m_data.runs.front();
    for (const series::JobSpan& span : run.series->jobs().spansOf(*m_data.job, run.furthest)) {
        const QColor colour =
            span.running ? jobColour(*run.snapshot, *m_data.job) : colours().waiting;
        const QRect band = m_axis.between(span.from, span.to, 2).toRect();
        painter.fillRect(band, seeThrough(colour, span.running ? 0.15 : 0.12));
        painter.fillRect(band.left(), band.bottom() + 1, band.width(), span.running ? 4 : 2,
                         colour);
    }
}

bool ChartPane::isOnAxis(QPoint point) const {
    return m_axis.area.adjusted(-4, -kFailureLaneHeight, 4, m_frame.bottom() - m_axis.area.bottom())
        .contains(point);
}

QString ChartPane::rowAt(Time time, const QString& heading,
                         const std::function<QString(const ChartedRun&, std::size_t)>& cell) const {
    QString row = "<tr><td>" + heading + "</td>";
    for (const ChartedRun& run : m_data.runs) {
        const auto bin = run.binAt(time);
        row += hoverCell(bin ? cell(run, *bin) : QString());
    }
    return row + "</tr>";
}

QString ChartPane::hoverText(QPoint point) const {
    for (const auto& [place, meaning] : m_keyMeanings)
        if (place.contains(point)) return meaning;
    if (!isOnAxis(point)) return "<b>" + m_title + "</b><br>" + m_meaning;
    const Time time = m_axis.timeAt(point.x());
    const Time grain = m_axis.span() / std::max(m_axis.area.width(), 1);
    QString text = "<b>" + roughClockText(m_data.runs.front().setup(), time, grain) + "</b>";
    QString names;
    QStringList failures;
    for (const ChartedRun& run : m_data.runs) {
        names += hoverCell(run.name);
        const std::string near =
            failuresNear(m_axis, point.x(), run.setup(), run.series->failures(), run.furthest);
        if (!near.empty())
            failures +=
                (m_data.comparing() ? run.name.toHtmlEscaped() + ": " : "") + htmlText(near);
    }
    const auto hasValues = [=](const ChartedRun& run) { return run.binAt(time).has_value(); };
    if (std::ranges::none_of(m_data.runs, hasValues))
        return (QStringList(text) + failures).join("<br>");
    return text + "<table style='white-space:pre'>" +
           (m_data.comparing() ? "<tr><td></td>" + names + "</tr>" : QString()) + valuesAt(time) +
           "</table>" + failures.join("<br>");
}

} // namespace toroscope::plot
