#include "core/policy/schedule/queue_scan.h"

namespace toroscope {

std::optional<StartJob> QueueScan::tryHead(const Situation& situation) {
    if (m_reached) return std::nullopt;
    m_refusedAt.resize(situation.workload.requests.size(), -1);
    const WaitingJob& head = *situation.queue.head();
    auto start = tryStart(situation, head, StartedBy::Head);
    if (!start) m_reached = head.rank;
    return start;
}

std::optional<StartJob> QueueScan::tryStart(const Situation& situation, const WaitingJob& job,
                                            StartedBy startedBy) {
    if (isRefused(situation, job.request)) return std::nullopt;
    if (auto placement = situation.allocator.propose(
            situation.outlook().question(job, situation.occupancy.available(), Purpose::Start),
            nullptr))
        return StartJob{job, std::move(*placement), startedBy};
    noteRefusal(situation, job.request);
    return std::nullopt;
}

void QueueScan::noteRefusal(const Situation& situation, int request) {
    if (situation.allocator.fullerNeverHelps())
        m_refusedAt[request] = situation.occupancy.releases();
}

} // namespace toroscope
