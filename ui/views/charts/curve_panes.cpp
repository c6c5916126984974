#include "ui/views/charts/curve_panes.h"

#include "ui/views/charts/plot_style.h"

#include <QPainter>

#include <ranges>

namespace toroscope::plot {
namespace {

class CurvePane : public ChartPane {
public:
    using ChartPane::ChartPane;

protected:
    virtual double valueIn(const ChartedRun& run, std::size_t bin) const = 0;

    /// The curves of valueIn(), the shown run's on top. A lone one is filled.
    std::vector<Curve> binnedCurves(double width, double paleness) const {
        std::vector<Curve> curves;
        for (const ChartedRun& run : std::views::reverse(data().runs)) {
            const auto points =
                data().points(run, [&](std::size_t bin) { return valueIn(run, bin); });
            if (!data().comparing()) curves.push_back({{seeThrough(run.colour, 0.14)}, points});
            curves.push_back(
                {{mixed(run.colour, colours().paper, paleness), width * colours().lineWeight},
                 points});
        }
        return curves;
    }

    void drawCurves(QPainter& painter, std::vector<Curve> curves, double top,
                    const std::function<QString(double)>& label) {
        for (Curve& curve : curves)
            for (QPointF& point : curve.points)
                point.ry() /= top;
        drawChart(painter, m_chart, axis().area, curves, scale(painter, top, label));
    }

    /// A figure at the cursor for each run. A lone run's is called `name`.
    std::vector<Key> runKeys(const QString& name, const QString& meaning,
                             const std::function<QString(const Snapshot&)>& figure) const {
        std::vector<Key> entries;
        for (const ChartedRun& run : data().runs)
            entries.push_back({Key::Mark::Line, run.colour,
                               data().comparing() ? run.name + ':' : name, figure(*run.snapshot),
                               meaning});
        return entries;
    }

private:
    ChartScene m_chart;
};

class UtilizationPane : public CurvePane {
public:
    explicit UtilizationPane(const StripData& data)
        : CurvePane(
              data, "Utilization",
              "The share of the machine that jobs hold.<br>The heavy line is its mean so far.") {}

private:
    double valueIn(const ChartedRun& run, std::size_t bin) const override {
        return std::min(utilizationOf(run.bins[bin].shares), 1.0);
    }

    std::vector<Key> keys() const override {
        return runKeys(
            "mean so far",
            "The share of the machine that jobs have held,<br>on average, up to the moment shown.",
            [](const Snapshot& now) { return percentText(now.summary.utilization); });
    }

    std::vector<Key> notes() const override {
        const ChartedRun& run = data().runs.front();
        const auto count =
            std::ssize(run.series->failures().between(Time::min(), run.furthest + kTick));
        std::vector<Key> entries;
        if (data().comparing()) entries.push_back({.name = "mean so far"});
        if (count > 0)
            entries.push_back({Key::Mark::Cross, colours().failure,
                               countText(count) + (count == 1 ? " failure" : " failures"),
                               "Each cross above the chart is a unit or a link failing."});
        return entries;
    }

    void drawPlot(QPainter& painter) override {
        std::vector<Curve> curves = binnedCurves(1, 0.5);
        for (const ChartedRun& run : std::views::reverse(data().runs)) {
            Curve mean{{run.colour, 2}};
            for (const series::UsageBin& bin : run.bins)
                if (bin.meanSoFar)
                    mean.points.emplace_back(data().shareOf(bin.to), std::min(*bin.meanSoFar, 1.0));
            curves.push_back(std::move(mean));
        }
        drawCurves(painter, std::move(curves), 1, percentText);
    }

    QString valuesAt(Time time) const override {
        return rowAt(time, "Utilization",
                     [this](const auto& run, auto bin) { return percentText(valueIn(run, bin)); }) +
               rowAt(time, "Mean so far", [](const auto& run, auto bin) {
                   const auto& mean = run.bins[bin].meanSoFar;
                   return mean ? percentText(*mean) : "warming up";
               });
    }
};

class QueuePane : public CurvePane {
public:
    explicit QueuePane(const StripData& data)
        : CurvePane(data, "Queue", "How many jobs are waiting to start.") {}

private:
    double valueIn(const ChartedRun& run, std::size_t bin) const override {
        return run.bins[bin].waitingJobs;
    }

    double top() const {
        double longest = 0;
        for (const ChartedRun& run : data().runs)
            for (const series::UsageBin& bin : run.bins)
                longest = std::max(longest, bin.waitingJobs);
        return series::roundTop(longest);
    }

    int scaleWidth(const QFontMetrics& metrics) const override {
        return metrics.horizontalAdvance(countText(std::llround(std::max(top(), 100.0))));
    }

    std::vector<Key> keys() const override {
        return runKeys("waiting now", "Jobs in the queue at the moment shown.",
                       [](const Snapshot& now) { return countText(now.waitingJobs); });
    }

    std::vector<Key> notes() const override {
        if (!data().job)
            return data().comparing() ? std::vector{Key{.name = "waiting now"}}
                                      : std::vector<Key>{};
        const Job& job = data().runs.front().snapshot->workload()[*data().job];
        return {{Key::Mark::Block,
                 jobColour(*data().runs.front().snapshot, *data().job),
                 "job " + QString::fromStdString(job.name),
                 {},
                 "When the selected job ran."},
                {Key::Mark::Block,
                 seeThrough(colours().waiting, 0.5),
                 "its wait",
                 {},
                 "When the selected job stood in the queue."}};
    }

    void drawPlot(QPainter& painter) override {
        drawCurves(painter, binnedCurves(1.5, 0), top(),
                   [](double jobs) { return countText(std::llround(jobs)); });
    }

    QString valuesAt(Time time) const override {
        return rowAt(time, "Jobs waiting", [this](const auto& run, auto bin) {
            const double jobs = valueIn(run, bin);
            return jobs < 10 ? QString::number(std::round(jobs * 10) / 10)
                             : countText(std::llround(jobs));
        });
    }
};

class FragmentationPane : public CurvePane {
public:
    explicit FragmentationPane(const StripData& data)
        : CurvePane(
              data, "Fragmentation",
              "The share of the free units that the largest job<br>that fits would leave unused.") {
    }

private:
    double valueIn(const ChartedRun& run, std::size_t bin) const override {
        return run.fragmentation[bin];
    }

    std::vector<Key> keys() const override {
        return runKeys(
            "now", "At the moment shown. 0% means that one job<br>could take all the free units.",
            [](const Snapshot& now) { return percentText(now.fragmentation); });
    }

    std::vector<Key> notes() const override {
        return data().comparing() ? std::vector{Key{.name = "now"}} : std::vector<Key>{};
    }

    void drawPlot(QPainter& painter) override {
        drawCurves(painter, binnedCurves(1, 0), 1, percentText);
    }

    QString valuesAt(Time time) const override {
        return rowAt(time, "Fragmentation",
                     [this](const auto& run, auto bin) { return percentText(valueIn(run, bin)); });
    }
};

} // namespace

std::unique_ptr<ChartPane> makeUtilizationPane(const StripData& data) {
    return std::make_unique<UtilizationPane>(data);
}

std::unique_ptr<ChartPane> makeQueuePane(const StripData& data) {
    return std::make_unique<QueuePane>(data);
}

std::unique_ptr<ChartPane> makeFragmentationPane(const StripData& data) {
    return std::make_unique<FragmentationPane>(data);
}

} // namespace toroscope::plot
