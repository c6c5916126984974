#pragma once

#include "core/engine/run_setup.h"

namespace toroscope::cli {

/// What `--at` was given: seconds, or a time on the run's own clock. Throws InputError.
Time timeOnClock(const RunSetup& setup, const std::string& text);

} // namespace toroscope::cli
