#include "ui/panels/what_if/effect_plot.h"

#include "core/report/effects_text.h"
#include "ui/model/qt_text.h"

namespace toroscope {

Plot effectPlot(const Effects& effects) {
    const Yardstick& yardstick = effects.yardstick();
    const TimeUnit unit = timeUnitFor(toSeconds(yardstick.until - yardstick.from));
    const auto sinceEvent = [&](Time time) {
        return toSeconds(time - yardstick.notice) / unit.seconds;
    };
    const QString noun = qText(effects.unitNoun());
    Plot plot{.title = effects.isExact() ? "Work gained or lost"
                                         : "Work gained or lost, with its 95% band",
              .x = {.title = "Time since the change (" + qText(unit.symbol) + ')', .time = unit},
              .y = {.title = noun.left(1).toUpper() + noun.mid(1) + "-hours"},
              .whenEmpty = "Choose a horizon to see the effect over time."};
    const std::vector<Effect> overTime = effects.workOverTime();
    if (overTime.empty()) return plot;

    PlotCurve curve{.points = {{sinceEvent({}), 0}}, .style = PlotCurve::Style::Band};
    for (int point = 0; const Effect& effect : overTime) {
        PlotPoint& drawn = curve.points.emplace_back(
            PlotPoint{sinceEvent(yardstick.curveTime(point++)), effect.mean});
        if (effect.ci95 > 0) drawn.bar = {effect.mean - effect.ci95, effect.mean + effect.ci95};
        drawn.note = qText(verdictText(effect));
    }
    plot.x.min = curve.points.front().x;
    plot.x.max = curve.points.back().x;
    plot.curves = {std::move(curve)};
    plot.rules = {{Qt::Horizontal, 0, "no effect"}};
    return plot;
}

} // namespace toroscope
