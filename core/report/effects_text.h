#pragma once

#include "core/analysis/whatif/effects.h"

#include <string>
#include <string_view>
#include <vector>

namespace toroscope {

/// In the metric's unit, and with no sign.
struct EffectDigits {
    std::string mean;
    std::string ci95;
    std::string unit;
};

/// The interval keeps two digits, and a figure with none keeps three.
EffectDigits effectDigits(const EffectMetric& metric, const Effect& effect);
/// "-18,500 ± 3,100 unit-hours"
std::string effectFigure(const EffectMetric& metric, const Effect& effect);
/// The same without its sign.
std::string effectSize(const EffectMetric& metric, const Effect& effect);
/// "worse", "better" or "too close to tell"
std::string_view verdictText(const Effect& effect);

struct EffectRow {
    std::string label;
    std::string figure;
    std::string verdict;
    std::string help;
};

std::vector<EffectRow> effectRows(const Effects& effects);

/// "Within 28 d, B costs 18,500 ± 3,100 unit-hours of work. ..."
std::string effectSentences(const Effects& effects, std::string_view subject);
/// For the effects of a failure: a warning if it seems to help, and otherwise nothing.
std::string luckSentence(const Effects& effects);
/// Where the figures come from. Empty if the runs are the same.
std::string methodText(const Effects& effects);

/// "worse", "better" or "within noise"
std::string_view standingText(const Ranking::Entry& entry);
/// Which of the changes with these names matter, and whether they can be told apart.
std::string rankingSentences(const Ranking& ranking, const std::vector<std::string>& names);

} // namespace toroscope
