#pragma once

#include "core/analysis/whatif/side_figures.h"
#include "core/base/statistics.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace toroscope {

enum class EffectVerdict : std::uint8_t { Worse, TooClose, Better };

/// The mean of the repeats' differences, B less A.
struct Effect {
    double mean = 0;
    double ci95 = 0; ///< half the width of the interval
    EffectVerdict verdict = EffectVerdict::TooClose;
    std::string_view unitNoun = "unit"; ///< work is counted in hours of these
};

/// A figure whose effect is measured.
struct EffectMetric {
    std::string_view key;
    double RepeatDifference::* difference;
    bool higherIsBetter;
};

inline constexpr EffectMetric kUtilizationEffect{"utilization", &RepeatDifference::utilization,
                                                 true};
inline constexpr EffectMetric kWaitEffect{"mean_wait", &RepeatDifference::meanWait, false};
inline constexpr EffectMetric kWorkEffect{"work", &RepeatDifference::work, true};
inline constexpr std::array kEffectMetrics{kUtilizationEffect, kWaitEffect, kWorkEffect};

/// How the jobs differ from repeat to repeat.
enum class Variation : std::uint8_t {
    None,
    Disturbed, ///< see disturbedSetup
    Redrawn,   ///< the same, and under another seed
};

/// What a change does, from the repeats so far.
class Effects {
public:
    struct Repeat {
        int number; ///< from 1
        Time from;
        RepeatDifference difference;
    };

    /// Exact effects come of one undisturbed pair, or of none if the runs are the same.
    explicit Effects(bool isExact = true, Variation variation = Variation::None,
                     std::string_view unitNoun = "unit")
        : m_isExact(isExact), m_variation(variation), m_unitNoun(unitNoun) {}
    void add(int number, const Yardstick& yardstick, const SideFigures& a, const SideFigures& b);

    bool isExact() const { return m_isExact; }
    Variation variation() const { return m_variation; }
    std::string_view unitNoun() const { return m_unitNoun; }
    /// One disturbed pair says nothing of the noise.
    bool hasInterval() const { return m_isExact || m_repeats.size() > 1; }
    const std::vector<Repeat>& repeats() const { return m_repeats; }
    bool hasSeveralMoments() const;
    /// That of the first repeat.
    const Yardstick& yardstick() const { return m_yardstick; }

    Sample sampleOf(const EffectMetric& metric) const;
    Effect on(const EffectMetric& metric) const;
    /// The effect on work so far, at each point of the curve. Empty if the repeats' spans differ.
    std::vector<Effect> workOverTime() const;

    /// In how many repeats that side cannot cope.
    int stuckInA() const { return m_stuckInA; }
    int stuckInB() const { return m_stuckInB; }
    /// Means of B less A.
    double extraStops() const { return m_stops / std::max<double>(1, m_repeats.size()); }
    double extraLostUnitHours() const { return m_lost / std::max<double>(1, m_repeats.size()); }

private:
    Effect effectOf(const Sample& sample, bool higherIsBetter) const;

    bool m_isExact;
    Variation m_variation;
    std::string_view m_unitNoun;
    Yardstick m_yardstick;
    std::vector<Repeat> m_repeats;
    std::vector<Sample> m_curve;
    int m_stuckInA = 0;
    int m_stuckInB = 0;
    double m_stops = 0;
    double m_lost = 0;
};

/// Several changes to one run, costliest first.
struct Ranking {
    struct Entry {
        std::size_t change; ///< index into the effects that were ranked
        Effect effect;
        /// Its effect is real, even allowing for how many were tried: of a thousand harmless
        /// changes, fifty have an interval that misses zero.
        bool standsOut;
        bool strands; ///< the run cannot cope with it, in some repeats. Such changes come first
    };

    EffectMetric metric;
    std::vector<Entry> entries;
    bool endsDiffer = false; ///< the first really costs more than the last
};

Ranking rankingOf(const std::vector<Effects>& effects, const EffectMetric& metric = kWorkEffect);

} // namespace toroscope
