#include "core/report/effects_text.h"

#include "core/base/phrases.h"
#include "core/base/span_unit.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace toroscope {
namespace {

struct EffectUnit {
    double size;
    std::string name;
};

EffectUnit unitOfEffect(const EffectMetric& metric, const Effect& effect) {
    if (metric.key == kUtilizationEffect.key) return {0.01, "points"};
    if (metric.key == kWorkEffect.key) return {1, fmt::format("{}-hours", effect.unitNoun)};
    const SpanUnit unit{fromSeconds(std::abs(effect.mean) + effect.ci95)};
    return {unit.seconds(), std::string(unit.name())};
}

std::string_view nounOfEffect(const EffectMetric& metric) {
    return metric.key == kWaitEffect.key ? "the mean wait" : metric.key;
}

/// "costs 5.7 ± 0.4 points of utilization"
std::string clearEffectPhrase(const EffectMetric& metric, const Effect& effect) {
    const bool isWorse = effect.verdict == EffectVerdict::Worse;
    const std::string size = effectSize(metric, effect);
    if (metric.key == kWaitEffect.key)
        return fmt::format("{} the mean wait by {}", isWorse ? "lengthens" : "shortens", size);
    return fmt::format("{} {} of {}", isWorse ? "costs" : "gains", size, metric.key);
}

/// Utilization and work say much the same, so a sentence takes one of them.
const EffectMetric& leadingEffect(const Effects& effects) {
    const auto isClear = [&](const EffectMetric& metric) {
        return effects.on(metric).verdict != EffectVerdict::TooClose;
    };
    const bool wholeRun = effects.yardstick().wholeRun;
    return wholeRun && (isClear(kUtilizationEffect) || !isClear(kWorkEffect)) ? kUtilizationEffect
                                                                              : kWorkEffect;
}

std::string spanOfEffects(const Effects& effects) {
    const Yardstick& yardstick = effects.yardstick();
    if (yardstick.wholeRun) return "over the whole run";
    const std::string horizon = spanText(yardstick.until - yardstick.from - yardstick.notice);
    return yardstick.notice > Time::zero()
               ? "while the machine empties and for " + horizon + " from the window's start"
               : "within " + horizon;
}

std::string stuckRepeatsText(const Effects& effects, std::string_view subject) {
    const int extra = effects.stuckInB() - effects.stuckInA();
    if (extra == 0) return {};
    if (effects.isExact())
        return fmt::format("With {}, the run {} cope. ", subject, extra > 0 ? "cannot" : "can");
    return fmt::format("With {}, {} of {} repeats cannot cope{}. ", subject, effects.stuckInB(),
                       effects.repeats().size(),
                       effects.stuckInA() > 0 ? fmt::format(", against {}", effects.stuckInA())
                                              : "");
}

} // namespace

EffectDigits effectDigits(const EffectMetric& metric, const Effect& effect) {
    const auto [size, name] = unitOfEffect(metric, effect);
    const double mean = std::abs(effect.mean) / size;
    const double width = effect.ci95 / size;
    if (mean + width == 0) return {"0", "0", name};
    const double finest = std::max(width / 10, mean / (width > 0 ? 1000 : 100));
    const int place = std::max(static_cast<int>(std::floor(std::log10(finest))), -6);
    const auto rounded = [&](double number) {
        const double step = std::pow(10, place);
        return place < 0 ? fmt::format("{:.{}f}", number, -place)
                         : withCommas(std::llround(std::round(number / step) * step));
    };
    return {rounded(mean), rounded(width), name};
}

std::string effectSize(const EffectMetric& metric, const Effect& effect) {
    const auto [mean, ci95, unit] = effectDigits(metric, effect);
    const bool shows = ci95.find_first_not_of("0.") != std::string::npos;
    return fmt::format("{}{} {}", mean, shows ? " ± " + ci95 : "", unit);
}

std::string effectFigure(const EffectMetric& metric, const Effect& effect) {
    return (effect.mean < 0 ? "-" : effect.mean > 0 ? "+" : "") + effectSize(metric, effect);
}

std::string_view verdictText(const Effect& effect) {
    if (effect.verdict == EffectVerdict::Worse) return "worse";
    if (effect.verdict == EffectVerdict::Better) return "better";
    return effect.mean == 0 && effect.ci95 == 0 ? "the same" : "too close to tell";
}

std::vector<EffectRow> effectRows(const Effects& effects) {
    const bool wholeRun = effects.yardstick().wholeRun;
    const auto row = [&](const EffectMetric& metric, std::string label, std::string help) {
        const Effect effect = effects.on(metric);
        return EffectRow{std::move(label), effectFigure(metric, effect),
                         std::string(verdictText(effect)), std::move(help)};
    };
    return {row(kUtilizationEffect, "Utilization",
                "The share of the machine that does work. Time spent redoing lost work, or held "
                "up by traffic, does not count."),
            row(kWaitEffect, "Mean wait",
                wholeRun
                    ? "From a job's submission to its first start."
                    : "The waiting within the horizon, divided by the jobs that are waiting at "
                      "its start or arrive in it."),
            row(kWorkEffect, "Work",
                fmt::format("The {}-hours of work done from the change to the {}.",
                            effects.unitNoun(), wholeRun ? "last arrival" : "end of the horizon"))};
}

std::string effectSentences(const Effects& effects, std::string_view subject) {
    std::vector<std::string> clear;
    std::vector<EffectVerdict> verdicts;
    std::vector<std::string> close;
    for (const EffectMetric& metric : {leadingEffect(effects), kWaitEffect}) {
        const Effect effect = effects.on(metric);
        if (effect.verdict != EffectVerdict::TooClose) {
            clear.push_back(clearEffectPhrase(metric, effect));
            verdicts.push_back(effect.verdict);
        } else if (effect.ci95 > 0) {
            close.push_back(
                fmt::format("{} by {}", nounOfEffect(metric), effectFigure(metric, effect)));
        }
    }
    std::string span = spanOfEffects(effects);
    const std::string stuck = stuckRepeatsText(effects, subject);
    if (clear.empty() && !close.empty())
        return fmt::format("{}Too close to tell: {}, {} changes {}.", stuck, span, subject,
                           fmt::join(close, " and "));
    span.front() = static_cast<char>(span.front() - 'a' + 'A');
    if (clear.empty()) return fmt::format("{}{}, {} makes no difference.", stuck, span, subject);
    return fmt::format(
        "{}{}, {} {}.{}", stuck, span, subject,
        fmt::join(clear, verdicts.front() == verdicts.back() ? " and " : ", but "),
        close.empty() ? "" : fmt::format(" It changes {}, which is too close to tell.", close[0]));
}

std::string luckSentence(const Effects& effects) {
    const auto isBetter = [&](const EffectMetric& metric) {
        return effects.on(metric).verdict == EffectVerdict::Better;
    };
    if (effects.variation() != Variation::Disturbed || effects.hasSeveralMoments() ||
        std::ranges::none_of(kEffectMetrics, isBetter))
        return {};
    return "At one moment, a failure can happen to put the jobs in a better order. Ask what it "
           "costs "
           "whenever it happens.";
}

std::string methodText(const Effects& effects) {
    if (effects.repeats().empty()) return {};
    if (effects.isExact()) return "These few hand-written jobs are compared exactly.";
    const bool redrawn = effects.variation() == Variation::Redrawn;
    return fmt::format("From {}, each a pair of runs {}. ± is the 95% interval{}.",
                       counted(std::ssize(effects.repeats()), "repeat"),
                       redrawn                       ? "with fresh random draws"
                       : effects.hasSeveralMoments() ? "with the event at another moment"
                                                     : "on a slightly different future",
                       redrawn ? "" : ", for these jobs");
}

std::string_view standingText(const Ranking::Entry& entry) {
    if (entry.strands) return "cannot cope";
    return entry.standsOut || entry.effect.ci95 == 0 ? verdictText(entry.effect) : "within noise";
}

std::string rankingSentences(const Ranking& ranking, const std::vector<std::string>& names) {
    std::vector<std::string> fatal;
    for (const Ranking::Entry& entry : ranking.entries)
        if (entry.strands) fatal.push_back(names[entry.change]);
    if (!fatal.empty())
        return fmt::format("Some jobs can never run after the loss of {}. A duration would let the "
                           "run cope.",
                           firstFew(fatal, std::identity()));
    const auto real = std::ranges::count_if(ranking.entries, &Ranking::Entry::standsOut);
    const auto named = [&](const Ranking::Entry& entry) {
        return fmt::format("{} ({})", names[entry.change],
                           effectFigure(ranking.metric, entry.effect));
    };
    std::string found =
        real == 0
            ? fmt::format("None of the {} has an effect on {} that stands out from the noise.",
                          withCommas(std::ssize(names)), nounOfEffect(ranking.metric))
            : fmt::format("{} of the {} {} an effect on {} that stands out from the noise.",
                          withCommas(real), withCommas(std::ssize(names)),
                          real == 1 ? "has" : "have", nounOfEffect(ranking.metric));
    if (real == std::ssize(names) && ranking.endsDiffer) found.clear();
    if (!ranking.endsDiffer)
        return found + " They are too close to each other to rank, so their order may be chance.";
    return fmt::format("{}{}The worst is {}, and the best {}.", found, found.empty() ? "" : " ",
                       named(ranking.entries.front()), named(ranking.entries.back()));
}

} // namespace toroscope
