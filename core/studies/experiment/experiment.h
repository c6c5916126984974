#pragma once

#include "core/scenario/input_files.h"
#include "core/studies/experiment/variation.h"

#include <map>
#include <memory>

namespace toroscope::sweep {

inline constexpr int kMostReplicates = 10'000;

/// Replicate `n`, from 0, runs with the scenario's seed plus `n`.
struct Replication {
    int count = 1; ///< with `within`, the most
    /// Each replicate also takes one of `count` stretches of the log, where there is a log.
    bool overWindows = false;
    /// Stops once half the metric's 95% interval is within this share of its mean.
    std::optional<double> within;
    int atLeast = 5; ///< before `within` may stop it
};

/// The level that each of the others of its variation is compared with.
struct Baseline {
    std::string key;
    std::string level;
    Origin origin;
};

struct PublishedPoint {
    /// Varied keys and their values. It stands for every value of a key that it leaves out.
    std::map<std::string, std::string> at;
    double value = 0;
};

/// Figures that are quoted from one source, to be shown beside ours.
struct Published {
    std::string source;
    std::string note;
    std::string metric;
    std::vector<PublishedPoint> points;
    Origin origin;
};

/// A scenario, what to vary in it and how often to run each point: all that a file holds.
///
/// A point is a level of each variation. Points are numbered with the last variation fastest.
struct Experiment {
    std::string title;
    std::string description;
    std::string logAdvice; ///< which log it is meant for, and where to get it

    Scenario base;
    /// For settings that nothing else gives: a log needs its scale, and synthetic jobs a count.
    std::vector<Override> withLog;
    std::vector<Override> withoutLog;
    std::vector<Variation> variations;
    Replication replication;

    std::string metric = "utilization"; ///< is charted and compared, and judged by `within`
    std::string against;                ///< the key along the chart; empty to have one chosen
    bool logX = false;
    bool logY = false;
    std::optional<Baseline> baseline;
    std::vector<Published> published;

    /// What it was made from and no longer names, such as a base scenario's file. Never saved.
    Paths sources;

    /// Throws InputError unless the parts agree. All that follows needs it to have passed.
    void check() const;

    /// The sources, and every file that any point could read.
    Paths inputFiles() const;

    std::optional<std::size_t> variationOf(std::string_view key) const;
    /// The variation along the chart: `against`, or else the numeric one with most levels.
    std::size_t chartVariation() const;

    std::size_t pointCount() const;
    std::size_t levelAt(std::size_t point, std::size_t variation) const;
    const std::string& levelName(std::size_t point, std::size_t variation) const;
    /// The point that differs from this one only in having that level.
    std::size_t withLevel(std::size_t point, std::size_t variation, std::size_t level) const;
    /// What the point is compared with. Empty at the baseline itself, and without one.
    std::optional<std::size_t> baselineOf(std::size_t point) const;
    /// "network torus, load 0.5"
    std::string pointName(std::size_t point) const;
    /// Before a replicate's seed and window are set.
    Scenario scenarioAt(std::size_t point) const;
    /// Whether a published figure is about this point, leaving one variation out of account.
    bool isAbout(const PublishedPoint& figure, std::size_t point,
                 std::optional<std::size_t> ignored = {}) const;
};

using ExperimentPtr = std::shared_ptr<const Experiment>;

/// "0.05" or "5%". Throws InputError.
double precisionFrom(std::string_view text);

} // namespace toroscope::sweep
