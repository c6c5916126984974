#include "ui/views/charts/capacity_pane.h"

#include "core/analysis/blame/blame.h"
#include "ui/model/palette.h"
#include "ui/views/charts/plot_style.h"

#include <QPainter>

#include <cmath>

namespace toroscope::plot {

struct CapacityLook {
    Capacity capacity;
    const char* name;
    const char* meaning;

    QColor colour() const { return {colours().capacity[static_cast<int>(capacity)]}; }
    double shareIn(const CapacityShares& shares) const {
        return shares[static_cast<int>(capacity)];
    }
};

namespace {

// From the top of the stack down.
constexpr std::array<CapacityLook, CapacityShares().size()> kCapacityLooks{{
    {Capacity::NoDemand, "Idle: empty queue", "No job was waiting."},
    {Capacity::AsLogged, "Idle: as logged",
     "Enough units were free for the first job in the queue,<br>but the log starts it later."},
    {Capacity::HeldBack, "Idle: held back",
     "The first job in the queue would have fitted,<br>but your scheduler left it waiting."},
    {Capacity::FailedLink, "Idle: failed link",
     "The first job in the queue would have fitted,<br>had the failed links been working."},
    {Capacity::NoLinks, "Idle: links taken",
     "There was room for the first job in the queue,<br>but other jobs held the links to wire it."},
    {Capacity::NoShape, "Idle: wrong shape",
     "Enough units were free for the first job in the queue,<br>but not in its shape: external "
     "fragmentation."},
    {Capacity::TooFewUnits, "Idle: too few units",
     "The first job in the queue needed more units than were free."},
    {Capacity::Maintenance, "Idle: maintenance",
     "A planned maintenance window held back the first job in the queue:<br>it could not end in "
     "time, or needed units that were being worked on."},
    {Capacity::Down, "Down", "Units that had failed, been drained, or were in maintenance."},
    {Capacity::Moving, "Moving", "Held by jobs that were being moved, and did no work."},
    {Capacity::Redone, "Redoing lost work",
     "Jobs restarting, or repeating work that a failure or a preemption undid."},
    {Capacity::Rounding, "Rounded up",
     "Held by jobs only to round their size up to a box:<br>internal fragmentation."},
    {Capacity::Used, "Used by jobs", "Units that running jobs asked for."},
}};

constexpr int kLegendIndent = 14;
constexpr int kSwatchWidth = 14;

int shareColumnWidth(const QFontMetrics& metrics) {
    return metrics.horizontalAdvance(QStringLiteral(">99%")) + 2;
}

bool occursIn(const CapacityLook& look, const ChartedRun& run) {
    return std::ranges::any_of(run.bins,
                               [&](const auto& bin) { return look.shareIn(bin.shares) > 0; });
}

bool occursIn(const CapacityLook& look, const StripData& data) {
    return std::ranges::any_of(data.runs, [&](const auto& run) { return occursIn(look, run); });
}

} // namespace

std::vector<std::pair<Capacity, QString>> capacityClassesIn(const StripData& data) {
    std::vector<std::pair<Capacity, QString>> classes;
    for (const CapacityLook& look : kCapacityLooks)
        if (occursIn(look, data)) classes.emplace_back(look.capacity, look.name);
    return classes;
}

CapacityPane::CapacityPane(const StripData& data)
    : ChartPane(
          data, "Where the machine went",
          "What every unit was doing. Idle units are classed by<br>what held up the first job "
          "in the queue.") {}

std::vector<const CapacityLook*> CapacityPane::classesPresent() const {
    std::vector<const CapacityLook*> present;
    for (const CapacityLook& look : kCapacityLooks)
        if (occursIn(look, data())) present.push_back(&look);
    return present;
}

int CapacityPane::legendWidth(const QFontMetrics& metrics) const {
    int names = 0;
    for (const CapacityLook& look : kCapacityLooks)
        names = std::max(names, metrics.horizontalAdvance(look.name));
    return kLegendIndent + kSwatchWidth + names +
           static_cast<int>(data().runs.size()) * shareColumnWidth(metrics);
}

// Each area reaches down to the axis, and the next covers all of it but its own class.
std::vector<Curve> CapacityPane::stackOf(const ChartedRun& run) const {
    std::vector<Curve> curves;
    std::vector<double> tops(run.bins.size(), 1);
    for (const CapacityLook& look : kCapacityLooks) {
        if (!occursIn(look, run)) continue;
        curves.push_back(
            {{look.colour()}, data().points(run, [&](std::size_t bin) { return tops[bin]; })});
        for (std::size_t bin = 0; bin < tops.size(); ++bin)
            tops[bin] = std::max(tops[bin] - look.shareIn(run.bins[bin].shares), 0.0);
    }
    return curves;
}

// Stacks cannot be laid over one another, so two runs have a band each, below their names.
QRect CapacityPane::bandOf(std::size_t run, const QFontMetrics& metrics) const {
    const QRect& area = axis().area;
    if (!data().comparing()) return area;
    const int height = (area.height() - metrics.height() - 2) / 2;
    return {area.left(), run == 0 ? area.top() : area.bottom() + 1 - height, area.width(), height};
}

void CapacityPane::drawPlot(QPainter& painter) {
    const ChartAxis y = data().comparing() ? ChartAxis() : scale(painter, 1, percentText);
    for (std::size_t run = 0; run < data().runs.size(); ++run) {
        m_bands[run] = bandOf(run, painter.fontMetrics());
        drawChart(painter, m_charts[run], m_bands[run], stackOf(data().runs[run]), y);
    }
}

void CapacityPane::drawCaptions(QPainter& painter) {
    drawLegend(painter);
    if (!data().comparing()) return;
    const QFontMetrics metrics = painter.fontMetrics();
    painter.setPen(colours().mutedInk);
    for (std::size_t index = 0; index < data().runs.size(); ++index) {
        const ChartedRun& run = data().runs[index];
        const QRect band = bandOf(index, metrics);
        const int baseline = band.top() - metrics.descent() - (index == 0 ? kFailureLaneHeight : 1);
        painter.fillRect(band.left(), baseline - metrics.xHeight() / 2 - 2, 11, 3, run.colour);
        painter.drawText(band.left() + kSwatchWidth + 1, baseline,
                         metrics.elidedText(run.name, Qt::ElideRight, band.width() - kSwatchWidth));
    }
}

void CapacityPane::drawLegend(QPainter& painter) {
    const QFontMetrics metrics = painter.fontMetrics();
    const auto present = classesPresent();
    const int rows = static_cast<int>(present.size()) + 1;
    const int height = std::min(metrics.height() + 4, frame().height() / rows);
    const int column = shareColumnWidth(metrics);
    const int top = std::max(axis().area.bottom() + 4 - rows * height, frame().top());
    QRect row(QPoint(axis().area.right() + kLegendIndent, top),
              QPoint(frame().right(), top + height - 1));
    const auto cellOf = [&](std::size_t run) {
        return row.adjusted(0, 0, -column * static_cast<int>(data().runs.size() - 1 - run), 0);
    };
    constexpr int kMiddle = Qt::AlignVCenter | Qt::TextDontClip;
    m_legendRows.clear();
    if (present.empty()) return;

    painter.setPen(colours().mutedInk);
    painter.drawText(row, data().comparing() ? kMiddle : kMiddle | Qt::AlignRight, "so far");
    for (std::size_t run = 0; data().comparing() && run < data().runs.size(); ++run)
        painter.fillRect(cellOf(run).right() - 17, row.center().y(), 18, 3,
                         data().runs[run].colour);

    painter.setPen(colours().ink);
    for (const CapacityLook* look : present) {
        row.translate(0, height);
        m_legendRows.emplace_back(row, look);
        painter.fillRect(row.left(), row.center().y() - 4, 10, 10, look->colour());
        painter.drawText(row.adjusted(kSwatchWidth, 0, 0, 0), kMiddle, look->name);
        for (std::size_t run = 0; run < data().runs.size(); ++run) {
            const Summary& summary = data().runs[run].snapshot->summary;
            if (summary.makespan > 0)
                painter.drawText(cellOf(run), kMiddle | Qt::AlignRight,
                                 percentText(look->shareIn(summary.capacity)));
        }
    }
}

QString CapacityPane::valuesAt(Time time) const {
    QString rows;
    for (const CapacityLook* look : classesPresent())
        rows += rowAt(time, "<font color=" + look->colour().name() + ">■</font> " + look->name,
                      [look](const auto& run, auto bin) {
                          return percentText(look->shareIn(run.bins[bin].shares));
                      });
    return rows;
}

const CapacityLook* CapacityPane::lookAt(QPoint point) const {
    for (const auto& [row, look] : m_legendRows)
        if (row.contains(point)) return look;
    const Time time = axis().timeAt(point.x());
    for (std::size_t index = 0; index < data().runs.size(); ++index) {
        const ChartedRun& run = data().runs[index];
        const QRect& band = m_bands[index];
        const auto bin = run.binAt(time);
        if (!bin || !band.contains(point)) continue;
        // The areas run straight from the middle of one bin to the middle of the next.
        const series::UsageBin& here = run.bins[*bin];
        const double offset = toSeconds(time - here.from) / toSeconds(here.to - here.from) - 0.5;
        const series::UsageBin& next =
            run.bins[offset < 0 ? std::max<std::size_t>(*bin, 1) - 1
                                : std::min(*bin + 1, run.bins.size() - 1)];
        double depth = (point.y() - band.top() + 0.5) / band.height();
        for (const CapacityLook& look : kCapacityLooks) {
            depth -=
                std::lerp(look.shareIn(here.shares), look.shareIn(next.shares), std::abs(offset));
            if (depth < 0) return &look;
        }
    }
    return nullptr;
}

std::optional<Capacity> CapacityPane::blamedClassAt(QPoint point) const {
    const CapacityLook* look = lookAt(point);
    if (look == nullptr || !isBlamed(look->capacity)) return std::nullopt;
    return look->capacity;
}

QString CapacityPane::hoverText(QPoint point) const {
    for (const auto& [row, look] : m_legendRows)
        if (row.contains(point)) return QString("<b>%1</b><br>%2").arg(look->name, look->meaning);
    if (!m_legendRows.empty() && point.x() > axis().area.right() + kLegendIndent)
        return "Each class's share of the machine's time,<br>up to the moment shown.";
    return ChartPane::hoverText(point);
}

} // namespace toroscope::plot
