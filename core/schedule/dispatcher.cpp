#include "core/schedule/dispatcher.h"

#include <algorithm>

namespace toroscope {

std::optional<Decision> Dispatcher::next(const Situation& situation) {
    const auto& head = situation.queue.head();
    if (!head) return std::nullopt;
    m_refusals.resize(situation.workload.requests.size());
    if (!m_pass.reached) {
        if (auto decision = tryStart(situation, *head, StartedBy::Head)) return decision;
        m_pass.reached = head->rank;
    }
    if (situation.scheduler.behindHead == Scheduler::BehindHead::Wait) return std::nullopt;
    return nextBehindHead(situation);
}

// Visits jobs in queue order, as if one by one, but passes over those known to be hopeless.
std::optional<Decision> Dispatcher::nextBehindHead(const Situation& situation) {
    std::vector<Contender> contenders;
    contenders.reserve(situation.queue.lanes().size());
    for (const Lane& lane : situation.queue.lanes())
        if (const WaitingJob* job = firstHopeful(situation, lane))
            contenders.push_back({&lane, job});
    const auto rankOf = [](const Contender& each) -> const Rank& { return each.job->rank; };
    std::ranges::sort(contenders, std::greater{}, rankOf);
    while (!contenders.empty()) {
        Contender first = contenders.back();
        contenders.pop_back();
        m_pass.reached = first.job->rank;
        if (auto decision = tryBehindHead(situation, *first.job)) return decision;
        first.job = firstHopeful(situation, *first.lane);
        if (first.job == nullptr) continue;
        contenders.insert(
            std::ranges::upper_bound(contenders, first.job->rank, std::greater{}, rankOf), first);
    }
    return std::nullopt;
}

const WaitingJob* Dispatcher::firstHopeful(const Situation& situation, const Lane& lane) const {
    if (isRefused(situation, lane.request())) return nullptr;
    const auto& reservation = m_pass.reservation;
    const bool mustEndInTime =
        reservation &&
        (reservation->partition
             ? m_refusals[lane.request()].offReservation == m_reservationEpoch
             : situation.workload.requests[lane.request()].units > reservation->spareUnits);
    return lane.firstAfter(*m_pass.reached,
                           mustEndInTime ? timeToReservation(situation.now) : kNever);
}

std::optional<Decision> Dispatcher::tryBehindHead(const Situation& situation,
                                                  const WaitingJob& job) {
    if (situation.scheduler.behindHead == Scheduler::BehindHead::Backfill && !m_pass.reserved) {
        // The reservation is the costly part of a pass, and matters only once something fits.
        if (situation.allocator.fullerNeverHelps() && !lastReservationStands(situation) &&
            !situation.allocator.fits(situation.outlook().question(
                job, situation.occupancy.available(), Purpose::Probe))) {
            noteRefusal(situation, job.request);
            return std::nullopt;
        }
        makeReservation(situation);
    }
    if (!m_pass.reservation) return tryStart(situation, job, StartedBy::NoReservation);
    if (job.estimate <= timeToReservation(situation.now))
        return tryStart(situation, job, StartedBy::EndsInTime);
    return tryOffReservation(situation, job);
}

Time Dispatcher::timeToReservation(Time now) const {
    return std::max(m_pass.reservation->time - now, Time::zero());
}

bool Dispatcher::isRefused(const Situation& situation, int request) const {
    return situation.workload.requests[request].units > situation.occupancy.freeUnits() ||
           m_refusals[request].outright == situation.occupancy.releases();
}

void Dispatcher::noteRefusal(const Situation& situation, int request) {
    if (situation.allocator.fullerNeverHelps())
        m_refusals[request].outright = situation.occupancy.releases();
}

std::optional<Decision> Dispatcher::tryStart(const Situation& situation, const WaitingJob& job,
                                             StartedBy startedBy) {
    if (isRefused(situation, job.request)) return std::nullopt;
    if (auto placement = situation.allocator.propose(
            situation.outlook().question(job, situation.occupancy.available(), Purpose::Start),
            nullptr))
        return Decision{job, std::move(*placement), startedBy};
    noteRefusal(situation, job.request);
    return std::nullopt;
}

std::optional<Decision> Dispatcher::tryOffReservation(const Situation& situation,
                                                      const WaitingJob& job) {
    Reservation& reservation = *m_pass.reservation;
    const Request& request = situation.workload.requests[job.request];
    if (!reservation.partition) {
        if (request.units > reservation.spareUnits) return std::nullopt;
        auto decision = tryStart(situation, job, StartedBy::KeepsOff);
        if (decision) reservation.spareUnits -= request.units;
        return decision;
    }
    std::int64_t& refusedAt = m_refusals[job.request].offReservation;
    if (refusedAt == m_reservationEpoch) return std::nullopt;
    PartSet unreserved = situation.occupancy.available();
    unreserved.remove(reservation.partition->parts);
    if (auto placement = situation.allocator.propose(
            situation.outlook().question(job, unreserved, Purpose::Start,
                                         reservation.partition.get()),
            nullptr))
        return Decision{job, std::move(*placement), StartedBy::KeepsOff};
    if (situation.allocator.fullerNeverHelps()) refusedAt = m_reservationEpoch;
    return std::nullopt;
}

bool Dispatcher::lastReservationStands(const Situation& situation) const {
    const Allocator& allocator = situation.allocator;
    return m_last.changes == situation.occupancy.changes() &&
           m_last.request == situation.queue.head()->request && allocator.fullerNeverHelps() &&
           !allocator.readsOutlook();
}

void Dispatcher::makeReservation(const Situation& situation) {
    const Occupancy& occupancy = situation.occupancy;
    const WaitingJob& head = *situation.queue.head();
    // A count depends on the time too, but is cheap.
    if (!lastReservationStands(situation) || situation.allocator.anyUnitsWillDo()) {
        auto fresh = reserve(situation.allocator, occupancy, situation.outlook(), head);
        const bool samePartition = fresh && fresh->partition && m_last.reservation &&
                                   *fresh->partition == *m_last.reservation->partition;
        if (!samePartition || m_last.releases != occupancy.releases()) ++m_reservationEpoch;
        m_last = {occupancy.changes(), occupancy.releases(), head.request, std::move(fresh)};
    }
    m_pass.reserved = true;
    m_pass.reservation = m_last.reservation;
}

} // namespace toroscope
