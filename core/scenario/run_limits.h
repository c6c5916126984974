#pragma once

#include "core/scenario/scenario.h"

namespace toroscope {

/// Throws InputError for a run that could outlast the clock, or that would draw so many random
/// failures that it would seem never to end.
void checkRunLimits(const Scenario& scenario, const RunSetup& setup);

} // namespace toroscope
