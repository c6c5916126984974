#pragma once

#include "core/engine/history.h"

// What failed switches cost a job on an optical pod.

namespace toroscope {

/// A time in which the job ran, and the same switches were down.
struct SlowSpan {
    Time from{};
    Time until{};
    std::vector<PartId> switches;
    double pace = 1; ///< as a share of full speed
    Time lost{};
};

struct Slowing {
    std::vector<SlowSpan> spans; ///< never empty
    bool goesOn = false;         ///< the last span is not over

    double pace() const { return goesOn ? spans.back().pace : 1; }
    Time lost() const;
};

/// Up to `moment`. Empty unless a failed switch has slowed the job, or does so then.
std::optional<Slowing> slowingOf(const History& history, JobId job, Moment moment);

/// "switch ocs:x:1,2 is down"
std::string slowSpanCause(const Machine& machine, const SlowSpan& span);
/// Whole sentences: why it is slow now, if it is, and what it has lost.
std::string slowingText(const Machine& machine, const Slowing& slowing);

} // namespace toroscope
