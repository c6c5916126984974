#include "core/policy/schedule/queue_scan.h"

namespace toroscope {

std::optional<StartJob> QueueScan::tryHead(const Situation& situation) {
    if (m_reached) return std::nullopt;
    m_refusals.resize(situation.workload.requests.size());
    const WaitingJob& head = *situation.queue.head();
    auto start = tryStart(situation, head, StartedBy::Head);
    if (!start) m_reached = head.rank;
    return start;
}

std::optional<StartJob> QueueScan::tryStart(const Situation& situation, const WaitingJob& job,
                                            StartedBy startedBy) {
    if (job.estimate > longestHopeful(situation, job.request)) return std::nullopt;
    if (auto placement = situation.propose(job))
        return StartJob{job, std::move(*placement), startedBy};
    noteRefusal(situation, job);
    return std::nullopt;
}

} // namespace toroscope
