#include "core/policy/schedule/maintenance.h"

namespace toroscope {

Time MaintenancePlan::lastReached(Time start, Time estimate) const {
    const auto beyond =
        std::ranges::lower_bound(coming, endOf(start, estimate), {}, &MaintenanceWindow::from);
    return beyond == coming.begin() ? Time::min() : std::prev(beyond)->from;
}

Time MaintenancePlan::nextClosing(Time now, Time estimate) const {
    const Time end = endOf(now, estimate);
    const auto beyond = std::ranges::lower_bound(coming, end, {}, &MaintenanceWindow::from);
    return beyond == coming.end() ? kNever : now + (beyond->from - end) + kTick;
}

void MaintenancePlan::close(PartSet& parts, Time start, Time estimate) const {
    for (const MaintenanceWindow& window : coming) {
        if (window.from >= endOf(start, estimate)) break;
        if (window.until > start) parts.remove(*window.units);
    }
}

} // namespace toroscope
