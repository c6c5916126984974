#pragma once

#include "core/engine/run_setup.h"
#include "core/engine/summary.h"

namespace toroscope {

struct RunResult {
    Summary summary;
    StepLog steps;
    std::vector<std::string> warnings; ///< one for each event that had no effect
};

enum class Keep { SummaryOnly, Steps };

RunResult runToEnd(const RunSetupPtr& setup, Keep keep = Keep::Steps);
/// The warnings of RunResult, from the steps of a whole run.
std::vector<std::string> idleEventWarnings(const RunSetup& setup, const StepLog& steps);

} // namespace toroscope
