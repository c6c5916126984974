#pragma once

#include "core/engine/history.h"
#include "core/policy/schedule/wait_reason.h"

#include <span>

namespace toroscope {

/// The kinds from JobWaits on are judged at the end of an instant, when the scheduler has had its
/// say, and are hit when they change from the instant before.
struct Breakpoint {
    enum class Kind : std::uint8_t {
        JobArrives,
        JobStarts,
        JobEnds,
        MultiHop,
        Failure,
        AtTime,
        JobWaits,        ///< begins to, for `reason`
        MissedPlacement, ///< the head is refused although a valid placement exists
        Utilization,     ///< the share of units held crosses `level`, either way
        Fragmentation,
    };

    Kind kind = Kind::JobStarts;
    std::string job; ///< an id; empty for any job
    WaitReason reason = WaitReason::NoShape;
    double level = 0;
    Time time{};

    bool operator==(const Breakpoint&) const = default;
};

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
