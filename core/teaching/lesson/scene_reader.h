#pragma once

#include "core/engine/timeline.h"
#include "core/scenario/study.h"
#include "core/teaching/lesson/figure.h"
#include "core/workload/log_cache.h"

namespace toroscope {

/// Reads figures from a study, simulating each branch only as far as is asked.
class SceneReader {
public:
    /// A figure with no `in` or `at` is of the branch and the time that the study shows.
    explicit SceneReader(Study study, std::stop_token stop = {})
        : m_study(std::move(study)), m_stop(std::move(stop)) {}

    // These throw InputError, or Cancelled.
    Figure read(const FigureName& name);
    /// See arithmetic.h.
    Figure workOut(std::string_view arithmetic);
    Snapshot shown() { return snapshotOf(m_study.shown, m_study.at); }
    Snapshot snapshotOf(std::size_t branch, std::optional<Time> at);

private:
    Study m_study;
    std::stop_token m_stop;
    LogCache m_logs;
    std::vector<std::shared_ptr<const Machine>> m_machines;
    std::map<std::size_t, Timeline> m_runs; ///< by branch
    std::map<FigureName, Figure> m_figures;
};

} // namespace toroscope
