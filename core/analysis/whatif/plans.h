#pragma once

#include "core/analysis/whatif/repeats.h"
#include "core/engine/history.h"

#include <optional>
#include <vector>

namespace toroscope {

// The questions that repeats answer. Histories must be complete. With no horizon, utilization and
// waits are the whole run's, and work is counted up to the last arrival.

/// "This change, here and now". The runs first differ at `from`: see Comparison.
RepeatPlan planComparison(const History& a, const History& b, Time from,
                          std::optional<Time> horizon);

/// Each of the `others` against the run of `base`, from their beginnings.
RepeatPlan planSettings(const History& base, std::vector<RunSetupPtr> others);

/// Each of some events on parts, added to a run by itself.
struct WhatIf {
    std::vector<TimedEvent> events; ///< of one action; not empty
    /// With none, the question is "whenever it happens", and each repeat has another moment.
    std::optional<Time> at;
    std::optional<Time> horizon;
};

/// How long before its start a maintenance window is announced, and so how long before it a repeat
/// forks: as the event has it, or else early enough for the longest estimate. Zero for a failure.
Time noticeOf(const History& base, const WhatIf& whatIf);

/// Throws InputError for a moment at which the run is over, and for too many events.
RepeatPlan planWhatIf(const History& base, WhatIf whatIf);

} // namespace toroscope
