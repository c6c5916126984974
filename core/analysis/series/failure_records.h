#pragma once

#include "core/analysis/series/job_records.h"

#include <span>

namespace toroscope::series {

/// One Fail step.
struct Failure {
    Time time{};
    std::shared_ptr<const PartList> parts;
};

/// A time for which a unit was down.
struct Downtime {
    PartId unit = 0;
    Time from{};
    Time to = kNever;
    bool operator==(const Downtime&) const = default;
};

/// When parts failed, and when units were down.
class FailureRecords {
public:
    explicit FailureRecords(int unitCount) : m_unitCount(unitCount) {}

    /// `jobs` and `steps` reach this step too: a drained unit stays up while a job holds it.
    void add(const Step& step, const JobRecords& jobs, const StepLog& steps);

    /// From `from` until just before `to`.
    std::span<const Failure> between(Time from, Time to) const;
    /// By start.
    const std::vector<Downtime>& downtimes() const { return m_downtimes; }

private:
    void takeOut(const Step& step, const JobRecords& jobs, const StepLog& steps);
    void takeDown(PartId unit, Time time);
    void repair(const Step& step);

    int m_unitCount;
    std::vector<Failure> m_failures;
    std::vector<Downtime> m_downtimes;
    std::map<PartId, std::size_t> m_down; ///< each unit's place in m_downtimes
    std::map<PartId, JobId> m_draining;
};

} // namespace toroscope::series
