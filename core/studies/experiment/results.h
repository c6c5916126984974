#pragma once

#include "core/base/statistics.h"
#include "core/studies/experiment/experiment.h"
#include "core/studies/experiment/metrics.h"

namespace toroscope::sweep {

/// One replicate of one point.
struct RunRecord {
    std::size_t point = 0;
    int replicate = 0;
    RunStatus status = RunStatus::Finished;
    MetricValues values; ///< empty if it failed
    std::string error;   ///< why it failed
    std::vector<std::string> warnings;

    // What it ran with, beyond its point's settings.
    std::string seed;
    std::string from;
    std::string to;
    std::string logHash;
    std::string version = TOROSCOPE_VERSION; ///< of the program that made it

    bool failed() const { return values.empty(); }
};

using RunRecordPtr = std::shared_ptr<const RunRecord>;

/// The runs so far, and what they come to. Copies share the runs.
///
/// A point counts its replicates in order, and stops at the first that settles it. So the figures
/// do not depend on the order in which runs finish, nor on any that were made in vain.
class Results {
public:
    explicit Results(ExperimentPtr experiment);

    const Experiment& experiment() const { return *m_experiment; }
    /// The same runs, under an experiment that differs only in its metric, chart or baseline.
    /// When to stop is still judged by the first metric.
    Results shownAs(ExperimentPtr experiment) const;
    void add(RunRecordPtr run);
    bool has(std::size_t point, int replicate) const;

    /// The replicates that count, in order. Only the last can have failed.
    const std::vector<RunRecordPtr>& runsOf(std::size_t point) const;
    /// Whether it needs no more runs.
    bool isSettled(std::size_t point) const { return m_points[point].settled; }
    std::size_t settledCount() const { return m_settled; }
    bool isComplete() const { return m_settled == m_points.size(); }
    /// How many runs it will have taken: a guess, while an interval is being narrowed.
    int runsExpected(std::size_t point) const;

    /// Null unless a run failed, which fails the point: the rest alone would be a biased sample.
    const RunRecord* failureOf(std::size_t point) const;
    int cannotCopeCount(std::size_t point) const;
    /// Whether it has several runs and all are alike, so that they say nothing of the spread.
    bool repeatsItself(std::size_t point) const;
    /// Whether it ran out of replicates before its interval was as narrow as was asked.
    bool missedPrecision(std::size_t point) const;

    std::optional<Estimate> estimate(std::size_t point, std::size_t metric) const;
    /// The point less `other`, paired replicate by replicate, as far as both go.
    std::optional<Estimate> difference(std::size_t point, std::size_t other,
                                       std::size_t metric) const;
    /// Empty at the baseline itself, and without one.
    std::optional<Estimate> gainOverBaseline(std::size_t point, std::size_t metric) const {
        const auto other = m_experiment->baselineOf(point);
        return other ? difference(point, *other, metric) : std::nullopt;
    }

private:
    struct Point {
        std::vector<RunRecordPtr> counted;
        std::map<int, RunRecordPtr> early; ///< finished before one that comes first
        Sample judged;                     ///< of the experiment's metric
        bool settled = false;
    };

    bool isPrecise(const Point& point) const;

    ExperimentPtr m_experiment;
    std::size_t m_metric;
    std::vector<Point> m_points;
    std::size_t m_settled = 0;
};

} // namespace toroscope::sweep
