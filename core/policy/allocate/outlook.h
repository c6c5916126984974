#pragma once

#include "core/policy/allocate/allocator.h"
#include "core/policy/allocate/occupancy.h"
#include "core/policy/allocate/queue.h"

#include <limits>
#include <string_view>
#include <vector>

namespace toroscope {

/// What a real scheduler would know at one moment, for allocators that look ahead. It shows no true
/// run time, and no job that is yet to be submitted. It is a view, and copies nothing until asked.
class Outlook {
public:
    /// A job as it was submitted.
    struct Known {
        JobId job;
        std::string_view name;
        Time submit;
        int size; ///< before rounding
        const Request* request;
    };
    struct Running : Known {
        Time start;
        Time estimatedEnd; ///< before now, if the job is overdue
        const Placement* placement;
    };
    struct Waiting : Known {
        Time estimate; ///< of the work that is left
    };

    Outlook(const Workload& workload, std::string_view schedulerName, const Occupancy& occupancy,
            const Queue& queue, Time now)
        : m_workload(&workload), m_schedulerName(schedulerName), m_occupancy(&occupancy),
          m_queue(&queue), m_now(now) {}

    Time now() const { return m_now; }
    std::string_view schedulerName() const { return m_schedulerName; }
    const PartSet& down() const { return m_occupancy->down(); }
    /// Parts that go down when their job ends.
    const PartSet& draining() const { return m_occupancy->draining(); }
    /// Where the waiting jobs ran that failures have stopped.
    const std::map<JobId, PlacementPtr>& vacated() const { return m_occupancy->vacated(); }
    /// By estimated end.
    std::vector<Running> running() const;
    int waitingCount() const { return m_queue->size(); }
    /// The front of the queue, in order. The job that is asked about is in the queue too.
    std::vector<Waiting> waiting(int most = std::numeric_limits<int>::max()) const;
    /// The job that a question with this outlook is about.
    Known asking(const Question& question) const { return known(question.job); }

    /// As it should be once the first `count` running jobs have ended, the last of them at `time`.
    Outlook afterEnds(int count, Time time) const;
    /// The question refers to this outlook and to `available`, which must outlive it.
    Question question(const WaitingJob& job, const PartSet& available, Purpose purpose,
                      const Placement* keptOff = nullptr) const {
        return {available, m_workload->requests[job.request],
                job.job,   job.attempt,
                purpose,   job.estimate,
                keptOff,   this};
    }

private:
    Known known(JobId job) const;

    const Workload* m_workload;
    std::string_view m_schedulerName;
    const Occupancy* m_occupancy;
    const Queue* m_queue;
    Time m_now;
    int m_ended = 0;
};

} // namespace toroscope
