#include "core/policy/schedule/easy.h"

namespace toroscope {
namespace {

std::vector<Reservation> noneOrOne(const std::optional<Reservation>& reservation) {
    if (!reservation) return {};
    return {*reservation};
}

} // namespace

void EasyBackfilling::beginPass() {
    m_scan.beginPass();
    m_hasReserved = false;
    m_reservation.reset();
}

SchedulerAction EasyBackfilling::next(const Situation& situation) {
    if (auto start = m_scan.tryHead(situation)) return std::move(*start);
    m_refusedOffReservation.resize(situation.workload.requests.size(), -1);
    return actionOf(m_scan.tryBehindHead(
        situation, [&](int request) { return longestHopeful(situation, request); },
        [&](const WaitingJob& job) { return tryBackfill(situation, job); }));
}

std::vector<Reservation> EasyBackfilling::reservations() const {
    return noneOrOne(m_reservation);
}

std::vector<Reservation> EasyBackfilling::plan(const Situation& situation) const {
    return noneOrOne(reserve(situation.allocator, situation.occupancy, situation.outlook(),
                             *situation.queue.head()));
}

Time EasyBackfilling::longestHopeful(const Situation& situation, int request) const {
    const bool mustEndInTime =
        m_reservation && (m_reservation->partition ? m_refusedOffReservation[request] == m_epoch
                                                   : situation.workload.requests[request].units >
                                                         m_reservation->spareUnits);
    return mustEndInTime ? timeToReservation(situation.now) : kNever;
}

std::optional<StartJob> EasyBackfilling::tryBackfill(const Situation& situation,
                                                     const WaitingJob& job) {
    if (!m_hasReserved) {
        // The reservation is the costly part of a pass, and matters only once something fits.
        if (situation.allocator.fullerNeverHelps() && !lastReservationStands(situation) &&
            !situation.allocator.fits(situation.outlook().question(
                job, situation.occupancy.available(), Purpose::Probe))) {
            m_scan.noteRefusal(situation, job.request);
            return std::nullopt;
        }
        makeReservation(situation);
    }
    if (!m_reservation) return m_scan.tryStart(situation, job, StartedBy::NoReservation);
    if (job.estimate <= timeToReservation(situation.now))
        return m_scan.tryStart(situation, job, StartedBy::EndsInTime);
    return tryOffReservation(situation, job);
}

Time EasyBackfilling::timeToReservation(Time now) const {
    return std::max(m_reservation->time - now, Time::zero());
}

std::optional<StartJob> EasyBackfilling::tryOffReservation(const Situation& situation,
                                                           const WaitingJob& job) {
    Reservation& reservation = *m_reservation;
    const Request& request = situation.workload.requests[job.request];
    if (!reservation.partition) {
        if (request.units > reservation.spareUnits) return std::nullopt;
        auto start = m_scan.tryStart(situation, job, StartedBy::KeepsOff);
        if (start) reservation.spareUnits -= request.units;
        return start;
    }
    std::int64_t& refusedAt = m_refusedOffReservation[job.request];
    if (refusedAt == m_epoch) return std::nullopt;
    PartSet unreserved = situation.occupancy.available();
    unreserved.remove(reservation.partition->parts);
    if (auto placement = situation.allocator.propose(
            situation.outlook().question(job, unreserved, Purpose::Start,
                                         reservation.partition.get()),
            nullptr))
        return StartJob{job, std::move(*placement), StartedBy::KeepsOff};
    if (situation.allocator.fullerNeverHelps()) refusedAt = m_epoch;
    return std::nullopt;
}

bool EasyBackfilling::lastReservationStands(const Situation& situation) const {
    const Allocator& allocator = situation.allocator;
    return m_last.changes == situation.occupancy.changes() &&
           m_last.request == situation.queue.head()->request && allocator.fullerNeverHelps() &&
           !allocator.readsOutlook();
}

void EasyBackfilling::makeReservation(const Situation& situation) {
    const Occupancy& occupancy = situation.occupancy;
    const WaitingJob& head = *situation.queue.head();
    // A count depends on the time too, but is cheap.
    if (!lastReservationStands(situation) || situation.allocator.anyUnitsWillDo()) {
        auto fresh = reserve(situation.allocator, occupancy, situation.outlook(), head);
        const bool samePartition = fresh && fresh->partition && m_last.reservation &&
                                   *fresh->partition == *m_last.reservation->partition;
        if (!samePartition || m_last.releases != occupancy.releases()) ++m_epoch;
        m_last = {occupancy.changes(), occupancy.releases(), head.request, std::move(fresh)};
    }
    m_hasReserved = true;
    m_reservation = m_last.reservation;
    // The one that stands may have been made for an earlier head with the same request.
    if (m_reservation) m_reservation->job = head.job;
}

} // namespace toroscope
