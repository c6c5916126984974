#include "core/report/effects_json.h"

#include <nlohmann/json.hpp>

#include <array>

namespace toroscope {

ReportJson effectsJson(const Effects& effects) {
    constexpr std::array kVerdicts{"worse", "too-close", "better"};
    ReportJson json;
    for (const EffectMetric& metric : kEffectMetrics) {
        const Effect effect = effects.on(metric);
        json[std::string(metric.key)] = {
            {"mean", effect.mean},
            {"ci95", effect.ci95},
            {"verdict", kVerdicts.at(static_cast<std::size_t>(effect.verdict))}};
    }
    return json;
}

ReportJson workOverTimeJson(const Effects& effects) {
    const Yardstick& yardstick = effects.yardstick();
    ReportJson points = ReportJson::array();
    for (int point = 0; const Effect& effect : effects.workOverTime())
        points.push_back({{"after", secondsJson(yardstick.curveTime(point++) - yardstick.notice)},
                          {"mean", effect.mean},
                          {"ci95", effect.ci95}});
    return points;
}

} // namespace toroscope
