#include "core/policy/schedule/reservation.h"

#include <algorithm>

namespace toroscope {
namespace {

std::optional<Reservation> reserveCount(const Occupancy& occupancy, JobId waiting, int units,
                                        Time now) {
    int spare = occupancy.freeUnits() - units;
    Time time = now;
    PartSet freed = occupancy.available();
    for (const auto& [key, job] : occupancy.byEstimatedEnd()) {
        if (spare >= 0 && job.estimatedEnd > time) break;
        spare += occupancy.addFreedBy(job, freed);
        time = std::max(time, job.estimatedEnd);
    }
    if (spare < 0) return std::nullopt;
    return Reservation{waiting, time, nullptr, spare};
}

} // namespace

std::optional<Reservation> reservationFor(JobId job, std::span<const Reservation> reservations) {
    const auto found = std::ranges::find(reservations, job, &Reservation::job);
    return found == reservations.end() ? std::nullopt : std::optional(*found);
}

std::optional<Reservation> reserve(const Allocator& allocator, const Occupancy& occupancy,
                                   const Outlook& outlook, const WaitingJob& head) {
    const int units = outlook.question(head, occupancy.available(), Purpose::Probe).request.units;
    if (allocator.anyUnitsWillDo()) return reserveCount(occupancy, head.job, units, outlook.now());
    int ended = 0;
    PartSet available = occupancy.available();
    int freeUnits = occupancy.freeUnits();
    for (const auto& [key, job] : occupancy.byEstimatedEnd()) {
        freeUnits += occupancy.addFreedBy(job, available);
        ++ended;
        if (freeUnits < units) continue;
        const Outlook then = outlook.afterEnds(ended, job.estimatedEnd);
        if (auto partition =
                allocator.propose(then.question(head, available, Purpose::Reservation), nullptr))
            return Reservation{head.job, job.estimatedEnd,
                               std::make_shared<Placement>(std::move(*partition))};
    }
    return std::nullopt;
}

} // namespace toroscope
