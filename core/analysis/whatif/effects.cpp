#include "core/analysis/whatif/effects.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace toroscope {
namespace {

constexpr double kFalseAlarms = 0.05;

/// The largest p-value that counts as a finding among these, by Benjamini and Hochberg's rule.
double largestFinding(std::vector<double> pValues) {
    std::ranges::sort(pValues);
    for (std::size_t rank = pValues.size(); rank > 0; --rank)
        if (pValues[rank - 1] <= kFalseAlarms * rank / pValues.size()) return pValues[rank - 1];
    return -1;
}

double pValueOf(const Sample& sample, bool isExact) {
    if (!isExact) return sample.pValue();
    return sample.estimate().value_or(Estimate{}).mean == 0 ? 1 : 0;
}

} // namespace

void Effects::add(int number, const Yardstick& yardstick, const SideFigures& a,
                  const SideFigures& b) {
    if (m_repeats.empty()) {
        m_yardstick = yardstick;
        m_curve.resize(kCurvePoints);
    }
    if (yardstick.until - yardstick.from != m_yardstick.until - m_yardstick.from) m_curve.clear();
    for (std::size_t point = 0; point < m_curve.size(); ++point)
        m_curve[point].add(differenceBeyondRounding(a.work[point], b.work[point]));
    m_repeats.push_back({number, yardstick.from, differenceOf(a, b)});
    m_stuckInA += a.copes ? 0 : 1;
    m_stuckInB += b.copes ? 0 : 1;
    m_stops += b.stops - a.stops;
    m_lost += b.lostUnitHours - a.lostUnitHours;
}

bool Effects::hasSeveralMoments() const {
    return std::ranges::any_of(m_repeats,
                               [&](const Repeat& each) { return each.from != m_yardstick.from; });
}

Sample Effects::sampleOf(const EffectMetric& metric) const {
    Sample sample;
    for (const Repeat& repeat : m_repeats)
        sample.add(repeat.difference.*metric.difference);
    return sample;
}

Effect Effects::effectOf(const Sample& sample, bool higherIsBetter) const {
    const Estimate estimate = sample.estimate().value_or(Estimate{});
    Effect effect{
        .mean = estimate.mean, .ci95 = estimate.halfWidth.value_or(0), .unitNoun = m_unitNoun};
    if (hasInterval() && std::abs(effect.mean) > effect.ci95)
        effect.verdict =
            (effect.mean > 0) == higherIsBetter ? EffectVerdict::Better : EffectVerdict::Worse;
    return effect;
}

Effect Effects::on(const EffectMetric& metric) const {
    return effectOf(sampleOf(metric), metric.higherIsBetter);
}

std::vector<Effect> Effects::workOverTime() const {
    std::vector<Effect> curve;
    curve.reserve(m_curve.size());
    for (const Sample& sample : m_curve)
        curve.push_back(effectOf(sample, true));
    return curve;
}

Ranking rankingOf(const std::vector<Effects>& effects, const EffectMetric& metric) {
    Ranking ranking{metric};
    std::vector<double> pValues;
    std::vector<std::tuple<int, double, double>> gains; // waits break the ties
    for (const Effects& each : effects) {
        const Effect effect = each.on(metric);
        const int stuck = each.stuckInB() - each.stuckInA();
        ranking.entries.push_back(
            {.change = pValues.size(), .effect = effect, .strands = stuck > 0});
        pValues.push_back(pValueOf(each.sampleOf(metric), each.isExact()));
        gains.emplace_back(-std::max(stuck, 0), metric.higherIsBetter ? effect.mean : -effect.mean,
                           -each.on(kWaitEffect).mean);
    }
    const double largest = largestFinding(pValues);
    for (Ranking::Entry& entry : ranking.entries)
        entry.standsOut = entry.strands || pValues[entry.change] <= largest;
    std::ranges::stable_sort(ranking.entries, {},
                             [&](const Ranking::Entry& entry) { return gains[entry.change]; });
    if (effects.size() < 2) return ranking;

    // The ends are the widest of all the pairs, and are judged as such.
    const Effects& first = effects[ranking.entries.front().change];
    const Effects& last = effects[ranking.entries.back().change];
    Sample gap;
    for (std::size_t repeat = 0; repeat < first.repeats().size(); ++repeat)
        gap.add(differenceBeyondRounding(first.repeats()[repeat].difference.*metric.difference,
                                         last.repeats()[repeat].difference.*metric.difference));
    const double pairs = static_cast<double>(effects.size() * (effects.size() - 1)) / 2;
    ranking.endsDiffer = pValueOf(gap, first.isExact()) <= kFalseAlarms / pairs;
    return ranking;
}

} // namespace toroscope
