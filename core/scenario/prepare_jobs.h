#pragma once

#include "core/engine/run_setup.h"
#include "core/scenario/scenario.h"
#include "core/workload/builder.h"

namespace toroscope {

class ReplayPreparer;

/// What a log's sizes are multiplied by, with `fit` worked out.
double scaleFor(const Scenario& scenario, const Machine& machine, const JobLog& log);

/// Every job that arrives without an event, cut and stretched as the settings say. `log` is null
/// unless the scenario names one.
WorkloadBuilder arrivingJobs(const Scenario& scenario, const Machine& machine, Sizing sizing,
                             const JobLog* log, ReplayPreparer* replay = nullptr);

/// Null unless the jobs are from a log that has starts.
std::shared_ptr<const LoggedFigures> loggedFiguresFor(const Scenario& scenario,
                                                      const RunSetup& setup);

} // namespace toroscope
