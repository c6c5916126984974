#include "core/studies/experiment/results.h"

#include <algorithm>
#include <cmath>

namespace toroscope::sweep {

Results::Results(ExperimentPtr experiment)
    : m_experiment(std::move(experiment)), m_metric(metricIndex(m_experiment->metric)),
      m_points(m_experiment->pointCount()) {}

Results Results::shownAs(ExperimentPtr experiment) const {
    Results shown = *this;
    shown.m_experiment = std::move(experiment);
    return shown;
}

void Results::add(RunRecordPtr run) {
    Point& point = m_points[run->point];
    const int replicate = run->replicate;
    if (point.settled || has(run->point, replicate)) return;
    point.early.emplace(replicate, std::move(run));
    const Replication& replication = m_experiment->replication;
    while (!point.settled) {
        auto next = point.early.extract(static_cast<int>(point.counted.size()));
        if (!next) return;
        const RunRecord& counted = *point.counted.emplace_back(std::move(next.mapped()));
        if (!counted.failed() && counted.values[m_metric])
            point.judged.add(*counted.values[m_metric]);
        const auto count = std::ssize(point.counted);
        point.settled = counted.failed() || count == replication.count ||
                        (count >= replication.atLeast && isPrecise(point));
    }
    point.early.clear();
    ++m_settled;
}

bool Results::has(std::size_t point, int replicate) const {
    return replicate < std::ssize(m_points[point].counted) ||
           m_points[point].early.contains(replicate);
}

const std::vector<RunRecordPtr>& Results::runsOf(std::size_t point) const {
    return m_points[point].counted;
}

bool Results::isPrecise(const Point& point) const {
    const auto within = m_experiment->replication.within;
    if (!within) return false;
    const auto estimate = point.judged.estimate();
    return estimate && estimate->halfWidth &&
           *estimate->halfWidth <= *within * std::abs(estimate->mean);
}

int Results::runsExpected(std::size_t point) const {
    const Point& runs = m_points[point];
    const auto done = static_cast<int>(runs.counted.size());
    const Replication& replication = m_experiment->replication;
    if (runs.settled) return done;
    if (!replication.within) return replication.count;
    double needed = std::max(replication.atLeast, done + 1);
    // An interval narrows with the root of the count. With fewer than four, t swamps that rule.
    if (const auto estimate = runs.judged.estimate(); estimate && estimate->count > 3) {
        const double excess = *estimate->halfWidth / (*replication.within * estimate->mean);
        if (!std::isnan(excess)) needed = std::max(needed, std::ceil(done * excess * excess));
    }
    return static_cast<int>(std::min<double>(needed, replication.count));
}

const RunRecord* Results::failureOf(std::size_t point) const {
    const auto& runs = runsOf(point);
    return !runs.empty() && runs.back()->failed() ? runs.back().get() : nullptr;
}

int Results::cannotCopeCount(std::size_t point) const {
    return static_cast<int>(
        std::ranges::count(runsOf(point), RunStatus::CannotCope, &RunRecord::status));
}

bool Results::repeatsItself(std::size_t point) const {
    const auto& runs = runsOf(point);
    return runs.size() > 1 && std::ranges::all_of(runs, [&](const RunRecordPtr& run) {
               return run->values == runs.front()->values;
           });
}

bool Results::missedPrecision(std::size_t point) const {
    return m_experiment->replication.within && isSettled(point) && failureOf(point) == nullptr &&
           !isPrecise(m_points[point]);
}

std::optional<Estimate> Results::estimate(std::size_t point, std::size_t metric) const {
    if (failureOf(point) != nullptr) return std::nullopt;
    Sample sample;
    for (const RunRecordPtr& run : runsOf(point))
        if (const auto value = run->values[metric]) sample.add(*value);
    auto estimate = sample.estimate();
    if (estimate && repeatsItself(point)) estimate->halfWidth.reset();
    return estimate;
}

std::optional<Estimate> Results::difference(std::size_t point, std::size_t other,
                                            std::size_t metric) const {
    if (failureOf(point) != nullptr || failureOf(other) != nullptr) return std::nullopt;
    const auto& ours = runsOf(point);
    const auto& theirs = runsOf(other);
    Sample sample;
    for (std::size_t index = 0; index < std::min(ours.size(), theirs.size()); ++index)
        if (ours[index]->values[metric] && theirs[index]->values[metric])
            sample.add(*ours[index]->values[metric] - *theirs[index]->values[metric]);
    auto estimate = sample.estimate();
    if (estimate && repeatsItself(point) && repeatsItself(other)) estimate->halfWidth.reset();
    return estimate;
}

} // namespace toroscope::sweep
