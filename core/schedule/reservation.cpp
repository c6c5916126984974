#include "core/schedule/reservation.h"

namespace toroscope {
namespace {

std::optional<Reservation> reserveCount(const Occupancy& occupancy, int units, Time now) {
    int spare = occupancy.freeUnits() - units;
    Time time = now;
    PartSet freed = occupancy.available();
    for (const auto& [key, job] : occupancy.byEstimatedEnd()) {
        if (spare >= 0 && job.estimatedEnd > time) break;
        spare += occupancy.addFreedBy(job, freed);
        time = std::max(time, job.estimatedEnd);
    }
    if (spare < 0) return std::nullopt;
    return Reservation{time, nullptr, spare};
}

} // namespace

std::optional<Reservation> reserve(const Allocator& allocator, const Occupancy& occupancy,
                                   const Request& request, Time now) {
    if (allocator.anyUnitsWillDo()) return reserveCount(occupancy, request.units, now);
    PartSet available = occupancy.available();
    int freeUnits = occupancy.freeUnits();
    for (const auto& [key, job] : occupancy.byEstimatedEnd()) {
        freeUnits += occupancy.addFreedBy(job, available);
        if (freeUnits < request.units) continue;
        if (auto partition = allocator.propose({available, request}, nullptr))
            return Reservation{job.estimatedEnd,
                               std::make_shared<Placement>(std::move(*partition))};
    }
    return std::nullopt;
}

} // namespace toroscope
