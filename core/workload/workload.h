#pragma once

#include "core/base/time.h"
#include "core/machine/machine.h"
#include "core/workload/owner.h"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace toroscope {

struct JobLog;
struct LogDetail;
struct LogRecord;

/// A job's place in Workload::jobs. The id that users see is Job::name.
enum class JobId : std::uint32_t {};

constexpr std::size_t indexOf(JobId job) {
    return static_cast<std::size_t>(job);
}

/// "4×2×2 torus", or "16 nodes" on `flat`.
std::string requestText(const Request& request);

/// How an allocator wants a size turned into a request.
struct Sizing {
    bool boxes = false;
    int multiple = 1; ///< otherwise, rounded up to one of this

    int roundUp(int size) const { return (size + multiple - 1) / multiple * multiple; }
};

struct Job {
    std::string name;
    Time submit{};
    Time run{};
    Time estimate{}; ///< what the scheduler believes
    int size = 1;    ///< units asked for, after `scale` and before rounding to a shape
    int request = 0; ///< index into Workload::requests
    int record = -1; ///< index into the records of Workload::log; −1 for a job that no log has

    Time requested{}; ///< the time that it really asked for; 0 if it asked for none
    Owner owner;

    bool operator==(const Job&) const = default;
};

struct RejectedJob {
    std::string name;
    std::string reason;
    bool tooLarge = false; ///< it has more units than the machine
    Job job;               ///< as it would have been, with no request
};

struct Workload {
    std::string name;
    /// The first `arriving` jobs are in order of submission, file order breaking ties. Jobs that
    /// events submit follow them, so that adding one renumbers nothing.
    std::vector<Job> jobs;
    std::size_t arriving = 0;
    std::vector<Request> requests;
    NameTable users;
    NameTable queues;

    int recordsRead = 0;
    std::map<std::string, int> skipped; ///< records that never ran, counted by reason
    std::vector<RejectedJob> rejected;  ///< jobs that the empty machine cannot hold
    double scale = 1;                   ///< as applied, when the setting is `fit`
    double stretch = 1;                 ///< of the gaps between submissions, to reach `load`
    double runStretch = 1;              ///< of run times and estimates, to reach it that way
    /// The end of the log's lead-in, on the run's clock. Nothing before it is measured.
    std::optional<Time> leadInEnd;
    std::optional<double> offeredLoad;
    std::shared_ptr<const JobLog> log; ///< null unless the jobs came from a file

    const Job& operator[](JobId job) const { return jobs[indexOf(job)]; }
    const Request& requestOf(JobId job) const { return requests[(*this)[job].request]; }
    /// The job as it was logged, before `scale` and `load`; null if it is not from the log.
    const LogRecord* recordOf(JobId job) const;
    /// Null also if the log has no more to say.
    const LogDetail* detailOf(JobId job) const;
    /// What its owner called it, such as Slurm's JobName, or nothing. This is users' text.
    std::string_view titleOf(JobId job) const;
    /// The first job of that name.
    std::optional<JobId> find(std::string_view jobName) const;
    /// Every job of that name, since logs repeat ids.
    std::vector<JobId> findAll(std::string_view jobName) const;
    /// Of jobs that share a name, in order of id: the last submitted by `time`, or else the first.
    std::optional<JobId> meantAt(std::span<const JobId> namesakes, Time time) const;
};

} // namespace toroscope
