#pragma once

#include "core/policy/schedule/queue_scan.h"

namespace toroscope {

/// EASY backfilling: a blocked head gets a reservation, and any job that respects it may start.
class EasyBackfilling : public Scheduler {
public:
    std::unique_ptr<Scheduler> clone() const override {
        return std::make_unique<EasyBackfilling>(*this);
    }
    void beginPass() override;
    SchedulerAction next(const Situation& situation) override;
    bool overtakes() const override { return true; }
    WaitReason whyHeldBack() const override { return WaitReason::Reservation; }
    std::vector<Reservation> reservations() const override;
    std::vector<Reservation> plan(const Situation& situation) const override;

private:
    struct LastReservation {
        std::int64_t changes = -1;
        std::int64_t openings = -1;
        int request = -1;
        bool beforeAnyWindow = true;
        std::optional<Reservation> reservation;
    };

    Time longestHopeful(const Situation& situation, int request) const;
    std::optional<StartJob> tryBackfill(const Situation& situation, const WaitingJob& job);
    std::optional<StartJob> tryOffReservation(const Situation& situation, const WaitingJob& job);
    bool lastReservationStands(const Situation& situation) const;
    void makeReservation(const Situation& situation);
    Time timeToReservation(Time now) const;

    QueueScan m_scan;
    bool m_hasReserved = false; ///< in this pass, though failures may have left nothing to reserve
    std::optional<Reservation> m_reservation;
    LastReservation m_last;
    std::int64_t m_epoch = 0; ///< moves when the space off the reservation may grow
    std::vector<Refusal> m_refusedOffReservation; ///< by request, stamped with the epoch
};

} // namespace toroscope
