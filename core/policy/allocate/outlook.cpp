#include "core/policy/allocate/outlook.h"

#include <algorithm>
#include <ranges>

namespace toroscope {

Outlook::Known Outlook::known(JobId job) const {
    const Job& spec = (*m_workload)[job];
    return {job, spec.name, spec.submit, spec.size, &m_workload->requests[spec.request]};
}

std::vector<Outlook::Running> Outlook::running() const {
    std::vector<Running> jobs;
    jobs.reserve(m_occupancy->byEstimatedEnd().size());
    for (const auto& [key, job] : m_occupancy->byEstimatedEnd() | std::views::drop(m_ended))
        jobs.push_back({known(job.job), job.start, job.estimatedEnd, job.placement.get()});
    return jobs;
}

std::vector<Outlook::Waiting> Outlook::waiting(int most) const {
    const std::vector<WaitingJob> front = m_queue->front(most);
    std::vector<Waiting> jobs;
    jobs.reserve(front.size());
    for (const WaitingJob& job : front)
        jobs.push_back({known(job.job), job.estimate});
    return jobs;
}

Outlook Outlook::afterEnds(int count, Time time) const {
    Outlook later = *this;
    later.m_ended += count;
    later.m_now = std::max(m_now, time);
    return later;
}

} // namespace toroscope
