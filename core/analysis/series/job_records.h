#pragma once

#include "core/engine/history.h"

#include <limits>

namespace toroscope::series {

/// Names a step by how many steps have happened once it has, as Moment::step does.
using StepCount = std::uint32_t;
inline constexpr StepCount kNotYet = std::numeric_limits<StepCount>::max();

enum class JobState : std::uint8_t { Running, Waiting, Finished, Killed, Future };

/// A time for which a job held one placement.
struct Stretch {
    Time from{};
    Time to = kNever;
    JobId job{};
    StepCount started = 0;
    StepCount ended = kNotYet;
    std::int32_t previous = -1;       ///< the job's stretch before this one
    StepKind endedBy = StepKind::End; ///< once it has ended
    bool undone = false;              ///< see Step::undoesStart
};

/// What is known of a job at some moment.
struct JobStatus {
    JobState state = JobState::Future;
    StepCount since = 0; ///< the step that put it in that state
    int stops = 0;       ///< how often a failure has sent it back to the queue
    int preemptions = 0;
    int moves = 0;
    Time wait{}; ///< until it first started, or so far
    Time held{}; ///< the length of its stretches
    std::optional<Time> start;
    std::optional<Time> end;
};

/// Part of a job's life: in the queue, or on the machine.
struct JobSpan {
    Time from{};
    Time to{};
    bool running = false;
    bool operator==(const JobSpan&) const = default;
};

/// What became of each job, to be asked as of any step that has been added.
class JobRecords {
public:
    /// The workload must outlive this.
    explicit JobRecords(const Workload& workload);

    void add(const Step& step);

    /// In the order in which they arrived.
    const std::vector<JobId>& arrivals() const { return m_arrivals; }
    JobState stateOf(JobId job, std::size_t step) const;
    JobStatus statusOf(JobId job, Moment moment) const;
    /// Earliest first.
    std::vector<Stretch> stretchesOf(JobId job) const;
    /// Earliest first, and cut off at `until`.
    std::vector<JobSpan> spansOf(JobId job, Time until) const;

    /// Calls `visit` with each stretch that touches the time from `from` to `to`, by start.
    template <typename Visit>
    void forEachStretch(Time from, Time to, Visit visit) const {
        for (std::size_t block = 0; block < m_blocks.size(); ++block) {
            if (m_blocks[block].open == 0 && m_blocks[block].lastEnd < from) continue;
            const std::size_t end = std::min((block + 1) * kBlockStretches, m_stretches.size());
            for (std::size_t index = block * kBlockStretches; index < end; ++index) {
                const Stretch& stretch = m_stretches[index];
                if (stretch.from > to) return;
                if (stretch.to >= from) visit(stretch);
            }
        }
    }

private:
    static constexpr std::size_t kBlockStretches = 128;

    struct Record {
        Time end = kNever;
        StepCount arrived = kNotYet;
        StepCount ended = kNotYet;
        std::int32_t lastStretch = -1;
        bool killed = false;
    };

    /// Lets a search pass over stretches that were all over by some time.
    struct Block {
        Time lastEnd = Time::min();
        int open = 0;
    };

    Record recordOf(JobId job) const;

    const Workload& m_workload;
    StepCount m_added = 0;
    std::vector<Record> m_records;
    std::vector<JobId> m_arrivals;
    std::vector<Stretch> m_stretches;
    std::vector<Block> m_blocks;
};

} // namespace toroscope::series
