#include "core/analysis/series/failure_records.h"

#include <algorithm>

namespace toroscope::series {

void FailureRecords::add(const Step& step, const JobRecords& jobs, const StepLog& steps) {
    if (step.kind == StepKind::Fail) m_failures.push_back({step.time, step.parts});
    if (step.kind == StepKind::Fail || step.kind == StepKind::Drain) {
        takeOut(step, jobs, steps);
    } else if (step.kind == StepKind::Repair) {
        repair(step);
    } else if (!m_draining.empty() && step.releases()) {
        for (const auto& [unit, job] : m_draining)
            if (job == step.job) takeDown(unit, step.time);
        std::erase_if(m_draining, [&](const auto& entry) { return entry.second == step.job; });
    }
}

void FailureRecords::takeOut(const Step& step, const JobRecords& jobs, const StepLog& steps) {
    std::vector<PartId> units = step.parts->ids();
    std::erase_if(units, [this](PartId part) { return part >= m_unitCount; });
    if (step.kind == StepKind::Drain) {
        jobs.forEachStretch(step.time, step.time, [&](const Stretch& stretch) {
            if (stretch.ended != kNotYet) return;
            for (const PartId unit : units)
                if (steps[stretch.started - 1].placement->parts.contains(unit))
                    m_draining[unit] = stretch.job;
        });
    }
    for (const PartId unit : units)
        if (!m_draining.contains(unit)) takeDown(unit, step.time);
}

void FailureRecords::takeDown(PartId unit, Time time) {
    if (m_down.emplace(unit, m_downtimes.size()).second) m_downtimes.push_back({unit, time});
}

void FailureRecords::repair(const Step& step) {
    for (const PartId part : step.parts->ids()) {
        m_draining.erase(part);
        if (const auto down = m_down.extract(part)) m_downtimes[down.mapped()].to = step.time;
    }
}

std::span<const Failure> FailureRecords::between(Time from, Time to) const {
    const auto first = std::ranges::lower_bound(m_failures, from, {}, &Failure::time);
    return {first, std::ranges::lower_bound(first, m_failures.end(), to, {}, &Failure::time)};
}

} // namespace toroscope::series
