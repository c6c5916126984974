#include "ui/panels/what_if/cost_map.h"

#include "core/report/effects_text.h"
#include "ui/model/qt_text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace toroscope {

HeatPtr costMapOf(const Machine& machine, const WhatIf& whatIf, const Ranking& ranking) {
    constexpr int kGain = 1;
    constexpr int kLeastCost = 3;
    HeatMap map{.title = ranking.metric.key == kWorkEffect.key ? "Work lost" : "Extra mean wait"};
    if (whatIf.horizon) map.title += " within " + qText(spanText(*whatIf.horizon));
    map.levels.resize(machine.allParts().words().size() * 64);
    map.captions[0] = "Within noise, or not tried";
    map.captions[kGain] = "A gain";

    const bool anyStrands = ranking.entries.front().strands;
    const int worstCost = kImpactLevels - (anyStrands ? 2 : 1);
    if (anyStrands) map.captions.back() = "Some jobs can never run";

    const auto costs = [](const Ranking::Entry& entry) {
        return entry.standsOut && !entry.strands && entry.effect.verdict == EffectVerdict::Worse;
    };
    double least = INFINITY;
    double greatest = 0;
    for (const Ranking::Entry& entry : ranking.entries | std::views::filter(costs)) {
        least = std::min(least, std::abs(entry.effect.mean));
        greatest = std::max(greatest, std::abs(entry.effect.mean));
    }
    for (const Ranking::Entry& entry : ranking.entries) {
        if (!entry.standsOut) continue;
        int level = entry.strands ? kImpactLevels - 1 : kGain;
        if (costs(entry)) {
            const double cost = std::abs(entry.effect.mean);
            const double share =
                ranking.endsDiffer && greatest > least ? (cost - least) / (greatest - least) : 0.5;
            level = std::min(kLeastCost + static_cast<int>(3 * share), worstCost);
            // They come costliest first, so the last to write here is the least of its level.
            map.captions[level] =
                qText(effectSize(ranking.metric, {.mean = cost, .unitNoun = machine.unitNoun()})) +
                " or more";
        }
        for (const PartId part : whatIf.events[entry.change].parts.ids())
            map.levels[part] = std::max(map.levels[part], static_cast<Impact::Level>(level));
    }
    return std::make_shared<const HeatMap>(std::move(map));
}

} // namespace toroscope
