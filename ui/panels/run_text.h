#pragma once

#include "core/engine/snapshot.h"
#include "core/scenario/scenario.h"

#include <QString>

namespace toroscope {

/// What the run is about, and its plainest figures.
QString runHtml(const Scenario& scenario, const Snapshot& snapshot);
/// The run's metrics so far and in all, and what became of its records.
QString figuresHtml(const Snapshot& snapshot);
/// "54,034 jobs, 5,681 skipped"
QString jobCountsHtml(const Workload& workload);

} // namespace toroscope
