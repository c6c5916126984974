#pragma once

#include "core/policy/schedule/queue_scan.h"
#include "core/policy/schedule/registry.h"

namespace toroscope::test {

/// A scheduler that the core knows nothing of. The largest job goes first, and any other may
/// overtake once it has waited for a minute. So it has negative priorities, and asks to be woken.
class LargestFirst final : public Scheduler {
public:
    static constexpr Time kPatience = std::chrono::seconds(60);

    std::unique_ptr<Scheduler> clone() const override {
        return std::make_unique<LargestFirst>(*this);
    }
    std::int64_t priorityOf(const Job& job) const override { return -job.size; }
    bool overtakes() const override { return true; }
    void beginPass() override { m_scan.beginPass(); }

    SchedulerAction next(const Situation& situation) override {
        if (auto start = m_scan.tryHead(situation)) return std::move(*start);
        EndPass end;
        for (const WaitingJob& job : situation.queue.inOrder()) {
            const Time due = situation.workload[job.job].submit + kPatience;
            if (due > situation.now) {
                end.wakeAt = std::min(end.wakeAt, due);
            } else if (auto start = m_scan.tryStart(situation, job, StartedBy::NoReservation)) {
                return std::move(*start);
            }
        }
        return end;
    }

private:
    QueueScan m_scan;
};

inline constexpr SchedulerEntry kLargestFirst{"largest-first", "", &makeScheduler<LargestFirst>};

} // namespace toroscope::test
