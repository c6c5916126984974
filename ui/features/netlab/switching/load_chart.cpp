#include "ui/features/netlab/switching/load_chart.h"

#include "ui/model/background.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace toroscope {
namespace {

std::vector<PlotPoint> latencyPoints(const std::vector<flit::LoadPoint>& measured) {
    std::vector<PlotPoint> points;
    points.reserve(measured.size());
    for (const flit::LoadPoint& point : measured)
        points.push_back({point.load, point.meanLatency});
    return points;
}

QString loadLimitCaption(const flit::LoadCurve& curve) {
    if (!curve.complete()) return "Measuring…";
    const auto& limit = curve.limit();
    if (!limit) return "It carries every load.";
    const QString failure =
        QString(limit->outcome == flit::LoadOutcome::Deadlocked ? "deadlocks at %1."
                                                                : "saturates at %1.")
            .arg(limit->load, 0, 'g', 3);
    if (curve.steady().empty()) return "It " + failure;
    return QString("It carries a load of %1, and ").arg(curve.steady().back().load, 0, 'g', 3) +
           failure;
}

} // namespace

LoadChart::LoadChart() : PlotView("latency against load"), m_background(new Background(this)) {
    setClickHint("Click to watch this load");
    connect(this, &PlotView::pointClicked, this, [this](int curve, int point) {
        emit loadChosen(plot().curves[curve].points[point].x);
    });
}

void LoadChart::setTraffic(const flit::TrafficSetup& setup, double load) {
    m_load = load;
    if (std::exchange(m_setup, setup) != setup) {
        m_background->cancel();
        m_curve = flit::LoadCurve(setup);
    }
    draw();
    measureOn();
}

void LoadChart::showEvent(QShowEvent* event) {
    PlotView::showEvent(event);
    measureOn();
}

void LoadChart::measureOn() {
    if (!isVisible() || m_background->isBusy() || m_curve.complete()) return;
    m_background->run(
        [before = m_curve](const std::stop_token& stop) {
            flit::LoadCurve curve = before;
            curve.measureNext(stop);
            return curve;
        },
        [this](flit::LoadCurve curve) {
            m_curve = std::move(curve);
            draw();
            measureOn();
        });
}

void LoadChart::draw() {
    Plot chart{.title = "Latency against load",
               .x = {.title = "Offered load (flits a node a cycle)", .min = 0},
               .y = {.title = "Mean latency (cycles)", .min = 0},
               .curves = {{.name = "Simulated", .points = latencyPoints(m_curve.steady())}},
               .caption = loadLimitCaption(m_curve),
               .whenEmpty = loadLimitCaption(m_curve)};
    const auto& limit = m_curve.limit();
    chart.x.max = std::max(m_curve.capacity(), m_load);
    if (limit && m_curve.complete()) {
        const bool deadlocks = limit->outcome == flit::LoadOutcome::Deadlocked;
        chart.rules.push_back({Qt::Vertical, limit->load, deadlocks ? "Deadlocks" : "Saturates"});
        chart.x.max = std::max(limit->load, m_load);
    }
    const double ticks = *chart.x.max < 0.08 ? 100 : 10;
    chart.x.max = std::floor(ticks * *chart.x.max + 1.2) / ticks;
    if (m_curve.capacity() < 1)
        chart.caption +=
            QString(" No router could carry more than %1.").arg(m_curve.capacity(), 0, 'g', 3);
    chart.rules.push_back({Qt::Vertical, m_load, "Shown"});
    if (const auto quoted = bookSimCurve(m_setup)) {
        chart.curves.push_back({.name = "BookSim 2 (quoted)",
                                .points = latencyPoints(quoted->points),
                                .style = PlotCurve::Style::Points,
                                .quoted = true});
        chart.caption += QString(" BookSim 2 saturates near %1 (quoted).").arg(quoted->saturation);
    }
    setPlot(std::move(chart));
}

} // namespace toroscope
