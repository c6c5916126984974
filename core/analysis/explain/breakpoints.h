#pragma once

#include "core/analysis/explain/breakpoint.h"
#include "core/engine/history.h"

#include <span>

namespace toroscope {

/// "job 12 starts", "utilization crosses 80%"
std::string breakpointText(const RunSetup& setup, const Breakpoint& breakpoint);

struct BreakpointHit {
    Moment moment;
    std::size_t breakpoint; ///< index into the list that was searched
    std::optional<JobId> job;
};

/// The hits later than `after` and no later than `upTo`, in order. They do not depend on where a
/// search begins, so going forward and going back meet the same ones.
std::vector<BreakpointHit> hitsBetween(const History& history, Moment after, Moment upTo,
                                       std::span<const Breakpoint> breakpoints);

} // namespace toroscope
