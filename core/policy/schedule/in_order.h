#pragma once

#include "core/policy/schedule/queue_scan.h"

// The schedulers that reserve nothing.

namespace toroscope {

class FirstComeFirstServed : public Scheduler {
public:
    std::unique_ptr<Scheduler> clone() const override {
        return std::make_unique<FirstComeFirstServed>(*this);
    }
    void beginPass() override { m_scan.beginPass(); }
    SchedulerAction next(const Situation& situation) override {
        return actionOf(m_scan.tryHead(situation));
    }

private:
    QueueScan m_scan;
};

class ShortestJobFirst final : public FirstComeFirstServed {
public:
    std::unique_ptr<Scheduler> clone() const override {
        return std::make_unique<ShortestJobFirst>(*this);
    }
    std::int64_t priorityOf(const Job& job) const override { return job.estimate.count(); }
};

class OutOfOrder final : public Scheduler {
public:
    std::unique_ptr<Scheduler> clone() const override {
        return std::make_unique<OutOfOrder>(*this);
    }
    bool overtakes() const override { return true; }
    void beginPass() override { m_scan.beginPass(); }
    SchedulerAction next(const Situation& situation) override {
        if (auto start = m_scan.tryHead(situation)) return std::move(*start);
        return actionOf(m_scan.tryBehindHead(
            situation, [](int /*request*/) { return kNever; },
            [&](const WaitingJob& job) {
                return m_scan.tryStart(situation, job, StartedBy::NoReservation);
            }));
    }

private:
    QueueScan m_scan;
};

} // namespace toroscope
