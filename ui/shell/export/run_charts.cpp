#include "ui/shell/export/run_charts.h"

#include "core/engine/clock_text.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/views/charts/capacity_pane.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/charts/plot_style.h"
#include "ui/views/picture/borrowed_size.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/plot/savable_plot.h"

#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

QString runProvenance(const RunSetup& setup) {
    return qText(setup.machine->caption()) +
           (setup.replay ? ". Time 0 is " + qText(clockText(setup, clockOrigin(setup)))
                         : ", scheduled by " + qText(setup.scheduler.name)) +
           ". Toroscope " TOROSCOPE_VERSION ".";
}

/// The strip's figures as plots.
class RunPlotter {
public:
    explicit RunPlotter(const plot::StripData& data)
        : m_data(data), m_origin(clockOrigin(data.runs.front().setup())), m_end(data.from + kTick) {
        for (const plot::ChartedRun& run : data.runs)
            if (!run.bins.empty()) m_end = std::max(m_end, run.bins.back().to);
        m_unit = timeUnitFor(toSeconds(m_end - m_origin));
    }

    std::vector<Plot> plots;

    void add(ChartStrip::Chart chart) {
        switch (chart) {
        case ChartStrip::Chart::Utilization: return addUtilization();
        case ChartStrip::Chart::Queue:
            addCurves(frame("Jobs waiting to start", {.title = "Jobs waiting", .min = 0}),
                      [](const auto& run, std::size_t bin) { return run.bins[bin].waitingJobs; });
            return;
        case ChartStrip::Chart::Fragmentation:
            addCurves(frame("Fragmentation: the share of the free units that the largest job that "
                            "fits would leave unused",
                            sharesAxis("Fragmentation")),
                      [](const auto& run, std::size_t bin) { return run.fragmentation[bin]; });
            return;
        case ChartStrip::Chart::Capacity:
            for (const plot::ChartedRun& run : m_data.runs)
                addCapacity(run);
        }
    }

private:
    using ValueOfBin = std::function<double(const plot::ChartedRun&, std::size_t)>;

    static PlotAxis sharesAxis(const QString& title) {
        return {.title = title, .numbers = PlotAxis::Numbers::Shares, .min = 0, .max = 1};
    }

    double placeOf(Time time) const { return toSeconds(time - m_origin) / m_unit.seconds; }

    Plot& frame(const QString& title, const PlotAxis& y) {
        constexpr std::size_t kMostRules = 10;
        const plot::ChartedRun& shown = m_data.runs.front();
        Plot plot{.title = title,
                  .x = {.title = "Time (" + qText(m_unit.symbol) + ')',
                        .min = placeOf(m_data.from),
                        .max = placeOf(m_end),
                        .time = m_unit},
                  .y = y};
        const auto failures = shown.series->failures().between(m_data.from, shown.furthest + kTick);
        const QString whose = m_data.comparing() ? " in " + shown.name : QString();
        if (failures.size() > kMostRules) {
            plot.caption = "The " + plot::countText(std::ssize(failures)) + " failures" + whose +
                           " are not marked. ";
        } else if (!failures.empty()) {
            plot.caption = "A dotted line marks a failure" + whose + ". ";
            for (const series::Failure& failure : failures)
                plot.rules.push_back({.at = placeOf(failure.time)});
        }
        if (m_data.comparing()) plot.caption += shown.name + ": ";
        plot.caption += runProvenance(shown.setup());
        return plots.emplace_back(std::move(plot));
    }

    PlotCurve curveOf(const plot::ChartedRun& run, const ValueOfBin& value) const {
        PlotCurve curve{.style = PlotCurve::Style::Line};
        const double start = placeOf(m_data.from);
        for (const QPointF& point :
             m_data.points(run, [&](std::size_t bin) { return value(run, bin); }))
            curve.points.push_back({std::lerp(start, placeOf(m_data.to), point.x()), point.y()});
        return curve;
    }

    void addCurves(Plot& plot, const ValueOfBin& value) const {
        for (const plot::ChartedRun& run : m_data.runs) {
            plot.curves.push_back(curveOf(run, value));
            if (m_data.comparing()) plot.curves.back().name = run.name;
        }
    }

    void addUtilization() {
        Plot& plot = frame("Utilization: the share of the machine that jobs hold",
                           sharesAxis("Utilization"));
        addCurves(plot, [](const auto& run, std::size_t bin) {
            return std::min(utilizationOf(run.bins[bin].shares), 1.0);
        });
        if (!m_data.comparing()) plot.curves.front().name = "At the time";
        for (int look = 0; const plot::ChartedRun& run : m_data.runs) {
            PlotCurve mean{.name = m_data.comparing() ? run.name + ", mean so far" : "Mean so far",
                           .style = PlotCurve::Style::Line,
                           .look = look++,
                           .quoted = true};
            for (const series::UsageBin& bin : run.bins)
                if (bin.meanSoFar)
                    mean.points.push_back({placeOf(bin.to), std::min(*bin.meanSoFar, 1.0)});
            plot.curves.push_back(std::move(mean));
        }
    }

    // Each area reaches down to the axis, and the next covers all of it but its own class.
    void addCapacity(const plot::ChartedRun& run) {
        Plot& plot =
            frame("Where the machine went, with the legend's classes from the top down",
                  sharesAxis(m_data.comparing() ? "Share, " + run.name : "Share of the machine"));
        std::vector<double> tops(run.bins.size(), 1);
        for (const auto& [capacity, name] : plot::capacityClassesIn(m_data)) {
            const int index = static_cast<int>(capacity);
            PlotCurve area = curveOf(run, [&](const auto&, std::size_t bin) { return tops[bin]; });
            area.name = name;
            area.style = PlotCurve::Style::Area;
            area.fill = colours().capacity[index];
            plot.curves.push_back(std::move(area));
            for (std::size_t bin = 0; bin < tops.size(); ++bin)
                tops[bin] = std::max(tops[bin] - run.bins[bin].shares[index], 0.0);
        }
    }

    const plot::StripData& m_data;
    Time m_origin;
    Time m_end;
    TimeUnit m_unit{};
};

SavableChart savableGantt(const ExportSource& source) {
    GanttView& gantt = source.gantt;
    const auto paint = [&gantt](QPainter& painter, QSize size, const ChartUnits& units) {
        // The jobs' blocks are found at this fineness, also where they are then drawn as shapes.
        constexpr double kVectorPixels = 2400;
        const bool isRaster = painter.paintEngine()->type() == QPaintEngine::Raster;
        const ExportRatio exporting(
            *gantt.window(), isRaster ? painter.transform().m11()
                                      : kVectorPixels / std::max(size.width(), size.height()));
        gantt.makeCurrent();
        const BorrowedSize borrowed(gantt, size);
        gantt.paintChart(painter, units.time);
        return QString();
    };
    const QString unit = qText(source.workspace.run.shown()->machine().unitNoun());
    return {.title = "Which job held each " + unit + ", over time",
            .caption =
                "Each row is a " + unit +
                ". The upright line is the present moment, and what comes after it is paler. " +
                runProvenance(*source.workspace.run.shown()->setup),
            .hasTimes = true,
            .font = plot::labelFont(gantt),
            .paint = paint};
}

} // namespace

SavableChart savableRunChart(const ExportSource& source, ExportView view) {
    using Chart = ChartStrip::Chart;
    if (view == ExportView::Gantt) return savableGantt(source);
    source.charts.makeCurrent();
    RunPlotter plotter(source.charts.chartedData());
    for (const auto& [own, chart] : {std::pair(ExportView::Utilization, Chart::Utilization),
                                     {ExportView::Queue, Chart::Queue},
                                     {ExportView::Fragmentation, Chart::Fragmentation},
                                     {ExportView::Capacity, Chart::Capacity}})
        if (view == own || (view == ExportView::Charts && source.charts.shows(chart)))
            plotter.add(chart);
    return savablePlots(std::move(plotter.plots), source.charts.font());
}

} // namespace toroscope
