#pragma once

#include "core/analysis/series/run_series.h"
#include <unordered_map>

namespace toroscope::series {

enum class JobFilter : std::uint8_t { Active, Running, Waiting, Finished, All };

enum class JobField : std::uint8_t {
    Name,
    Shape,
    State,
    Wait,
    User,
    Queue,
    Priority,
    Submit,
    Start,
    RunTime,
    End,
    Estimate,
    Requested,
    Stops,
    Preemptions,
    Moves,
    Span,
};

/// How many of the machine's groups hold the job, or last held it, after so many steps.
std::optional<int> spanOfJob(const RunSeries& series, JobId job, std::size_t step);

struct JobQuery {
    JobFilter filter = JobFilter::Active;
    std::string nameStart; ///< in capitals or not
    /// By state: running jobs as they started, the queue in the scheduler's order, jobs as they
    /// ended, and those to come. Jobs that have no value for a field go last, either way.
    JobField sortBy = JobField::State;
    bool descending = false;
};

/// Works out which jobs answer a query at some moment, and their order, in short bursts.
class JobListing {
public:
    /// The series must outlive this, and have read as far as the moment.
    JobListing(const RunSeries& series, Moment moment, JobQuery query);

    /// Does a few milliseconds of the work at most. Returns whether it is all done.
    bool advance();
    std::vector<JobId> jobs() const;

private:
    struct Entry {
        std::uint64_t key;
        JobId job;
    };

    void gather();
    void consider(JobId job, JobState state);
    std::int64_t rankByState(JobId job, const JobStatus& status) const;
    std::optional<std::int64_t> valueOf(JobId job) const;
    void sortByNextDigit();
    void sortWordNames();

    const RunSeries& m_series;
    const JobRecords& m_records;
    const RunSetup& m_setup;
    std::shared_ptr<const Scheduler> m_scheduler;
    /// Each waiting job's place, where only the run itself can tell the order of its queue.
    std::unordered_map<JobId, std::int64_t> m_placeInQueue;
    std::vector<std::int64_t> m_placeOfName; ///< by number, when users or queues are sorted
    Moment m_moment;
    JobQuery m_query;
    std::size_t m_arrivals;
    std::size_t m_candidates; ///< the arrivals, and then every job again if future ones count
    std::size_t m_gathered = 0;
    std::uint64_t m_unsortedBits = 0; ///< those in which keys differ
    std::vector<Entry> m_entries;
    std::vector<Entry> m_spare;
    std::vector<JobId> m_valueless;
};

} // namespace toroscope::series
