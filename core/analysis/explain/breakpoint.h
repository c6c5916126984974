#pragma once

#include "core/base/time.h"
#include "core/policy/schedule/wait_reason.h"

#include <cstdint>
#include <string>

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

    bool takesJob() const { return kind <= Kind::MultiHop || kind == Kind::JobWaits; }
    bool takesReason() const { return kind == Kind::JobWaits; }
    bool takesLevel() const { return kind >= Kind::Utilization; }
    bool takesTime() const { return kind == Kind::AtTime; }
    bool operator==(const Breakpoint&) const = default;
};

} // namespace toroscope
