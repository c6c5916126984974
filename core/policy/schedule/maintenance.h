#pragma once

#include "core/base/time.h"
#include "core/machine/parts.h"

#include <algorithm>
#include <memory>

namespace toroscope {

/// A time for which some units are planned to be out of service.
struct MaintenanceWindow {
    Time from{};
    Time until{};
    std::shared_ptr<const PartList> units;
    std::size_t event = 0; ///< index into the run's events
};

/// The windows that schedulers know of. A window *closes* its units to each job that would, by its
/// estimate, hold them at any moment of it.
struct MaintenancePlan {
    std::vector<MaintenanceWindow> coming; ///< by start
    std::vector<MaintenanceWindow> open;   ///< each with the units that are back when it ends
    std::int64_t revision = 0;             ///< grows whenever either list may have changed

    bool empty() const { return coming.empty() && open.empty(); }
    /// When a job should have left. One of no length still needs its units at its start.
    static Time endOf(Time start, Time estimate) { return start + std::max(estimate, kTick); }
    /// Whether a job would still be running when the next window opens.
    bool cutsShort(Time start, Time estimate) const {
        return !coming.empty() && coming.front().from < endOf(start, estimate);
    }
    /// Whether any window, open or coming, has a bearing on a job that starts then.
    bool bearsOn(Time start, Time estimate) const {
        return !open.empty() || cutsShort(start, estimate);
    }
    /// The start of the last coming window that begins before the job ends, or else Time::min().
    Time lastReached(Time start, Time estimate) const;
    /// The next time after `now` at which a waiting job's estimate reaches one more window.
    Time nextClosing(Time now, Time estimate) const;
    /// Takes out of `parts` what the coming windows close to the job.
    void close(PartSet& parts, Time start, Time estimate) const;
};

} // namespace toroscope
