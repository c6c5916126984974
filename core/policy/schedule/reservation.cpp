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

std::optional<Reservation> reserveWithoutWindows(const Situation& situation,
                                                 const WaitingJob& head) {
    const Occupancy& occupancy = situation.occupancy;
    const int units = situation.workload.requests[head.request].units;
    if (situation.allocator.anyUnitsWillDo())
        return reserveCount(occupancy, head.job, units, situation.now);
    int ended = 0;
    PartSet available = occupancy.available();
    int freeUnits = occupancy.freeUnits();
    for (const auto& [key, job] : occupancy.byEstimatedEnd()) {
        freeUnits += occupancy.addFreedBy(job, available);
        ++ended;
        if (freeUnits < units) continue;
        const Outlook then = situation.outlook().afterEnds(ended, job.estimatedEnd);
        if (auto partition = situation.allocator.propose(
                then.question(head, available, Purpose::Reservation), nullptr))
            return Reservation{head.job, job.estimatedEnd,
                               std::make_shared<Placement>(std::move(*partition))};
    }
    return std::nullopt;
}

/// A moment at which there may be more room: the end of a job, or of a window.
struct ExpectedEnd {
    Time time;
    const RunningJob* job = nullptr;
    const PartList* returning = nullptr; ///< the units of a window that is open now
};

std::vector<ExpectedEnd> expectedEnds(const Situation& situation) {
    std::vector<ExpectedEnd> ends;
    for (const auto& [key, job] : situation.occupancy.byEstimatedEnd())
        ends.push_back({.time = job.estimatedEnd, .job = &job});
    for (const MaintenanceWindow& window : situation.maintenance.open)
        ends.push_back({.time = window.until, .returning = window.units.get()});
    for (const MaintenanceWindow& window : situation.maintenance.coming)
        ends.push_back({.time = window.until});
    std::ranges::stable_sort(ends, {}, &ExpectedEnd::time);
    return ends;
}

std::optional<Reservation> reserveAroundWindows(const Situation& situation,
                                                const WaitingJob& head) {
    const Occupancy& occupancy = situation.occupancy;
    const int units = situation.workload.requests[head.request].units;
    const bool isCount = situation.allocator.anyUnitsWillDo();
    const std::vector<ExpectedEnd> ends = expectedEnds(situation);
    PartSet available = occupancy.available();
    PartSet offered;
    int ended = 0;
    for (auto end = ends.begin(); end != ends.end(); ++end) {
        if (end->job != nullptr) {
            occupancy.addFreedBy(*end->job, available);
            ++ended;
        } else if (end->returning != nullptr) {
            available.add(end->returning->without(occupancy.down().missing(*end->returning)));
        }
        const Time start = std::max(end->time, situation.now);
        // A count of spare units includes all that come free at that time.
        if (isCount && end + 1 != ends.end() && end[1].time <= start) continue;
        offered = available;
        situation.maintenance.close(offered, start, head.estimate);
        const int spare = occupancy.unitsIn(offered) - units;
        if (spare < 0) continue;
        if (isCount) return Reservation{head.job, start, nullptr, spare};
        const Outlook then = situation.outlook().afterEnds(ended, start);
        if (auto partition = situation.allocator.propose(
                then.question(head, offered, Purpose::Reservation), nullptr))
            return Reservation{head.job, end->time,
                               std::make_shared<Placement>(std::move(*partition))};
    }
    return std::nullopt;
}

} // namespace

std::optional<Reservation> reservationFor(JobId job, std::span<const Reservation> reservations) {
    const auto found = std::ranges::find(reservations, job, &Reservation::job);
    return found == reservations.end() ? std::nullopt : std::optional(*found);
}

std::optional<Reservation> reserve(const Situation& situation, const WaitingJob& head) {
    if (!situation.maintenance.bearsOn(situation.now, head.estimate))
        if (auto plain = reserveWithoutWindows(situation, head);
            isBeforeAnyWindow(situation, head, plain))
            return plain;
    return reserveAroundWindows(situation, head);
}

bool isBeforeAnyWindow(const Situation& situation, const WaitingJob& head,
                       const std::optional<Reservation>& reservation) {
    if (situation.maintenance.empty()) return true;
    return reservation && !situation.maintenance.bearsOn(std::max(reservation->time, situation.now),
                                                         head.estimate);
}

} // namespace toroscope
