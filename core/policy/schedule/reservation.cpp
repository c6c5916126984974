#include "core/policy/schedule/reservation.h"

#include <algorithm>

namespace toroscope {
namespace {

std::optional<Reservation> reserveCount(const Occupancy& occupancy, JobId waiting, int units,
                                        Time now) {
    int spare = occupancy.freeUnits() - units;
    Time time = now;
    for (const auto& [key, job] : occupancy.byEstimatedEnd()) {
        if (spare >= 0 && job.estimatedEnd > time) break;
        spare += occupancy.unitsFreedBy(job);
        time = std::max(time, job.estimatedEnd);
    }
    if (spare < 0) return std::nullopt;
    return Reservation{waiting, time, nullptr, spare};
}

/// The machine as it will be once the first few running jobs have ended.
struct AfterEnds {
    const Occupancy* occupancy;
    std::map<Occupancy::Key, RunningJob>::const_iterator next = occupancy->byEstimatedEnd().begin();
    PartSet available = occupancy->available();
    int freeUnits = occupancy->freeUnits();
    int ended = 0;
    Time time{};

    int stillRunning() const {
        return static_cast<int>(occupancy->byEstimatedEnd().size()) - ended;
    }
    void endOneMore() {
        const RunningJob& job = (next++)->second;
        freeUnits += occupancy->addFreedBy(job, available);
        time = job.estimatedEnd;
        ++ended;
    }
};

/// Given that `head` does not fit in `state`, moves on by bisection to the last state in which it
/// still does not.
void skipRefusals(const Situation& situation, const WaitingJob& head, AfterEnds& state) {
    AfterEnds later = state;
    // Among thousands of small jobs, going half way costs far more than asking, and room is near.
    // A user's program keeps the plain order of questions, on which its saved answers depend.
    int stride = situation.allocator.stepwise() != nullptr ? 16 : state.stillRunning();
    for (int fitsAfter = state.ended + state.stillRunning() + 1; fitsAfter - state.ended > 1;) {
        const int middle = std::min((state.ended + fitsAfter) / 2, state.ended + stride);
        while (later.ended < middle)
            later.endOneMore();
        const Outlook then = situation.outlook().afterEnds(later.ended, later.time);
        if (situation.allocator.fits(then.question(head, later.available, Purpose::Probe))) {
            fitsAfter = middle;
            later = state;
        } else {
            state = later;
            stride = std::min(2 * stride, state.stillRunning());
        }
    }
}

std::optional<Reservation> reserveWithoutWindows(const Situation& situation,
                                                 const WaitingJob& head) {
    // Among few jobs, it is quicker to ask after each.
    constexpr int kFewestToSkip = 32;
    const Allocator& allocator = situation.allocator;
    const int units = situation.workload.requests[head.request].units;
    if (allocator.anyUnitsWillDo())
        return reserveCount(situation.occupancy, head.job, units, situation.now);
    AfterEnds state{&situation.occupancy};
    while (state.stillRunning() > 0) {
        state.endOneMore();
        if (state.freeUnits < units) continue;
        const Outlook then = situation.outlook().afterEnds(state.ended, state.time);
        if (auto partition = allocator.propose(
                then.question(head, state.available, Purpose::Reservation), nullptr))
            return Reservation{head.job, state.time,
                               std::make_shared<Placement>(std::move(*partition))};
        if (state.stillRunning() >= kFewestToSkip && allocator.fullerNeverHelps() &&
            !allocator.readsOutlook())
            skipRefusals(situation, head, state);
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
