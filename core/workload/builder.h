#pragma once

#include "core/base/random.h"
#include "core/workload/hand_job.h"
#include "core/workload/job_log.h"
#include "core/workload/load.h"
#include "core/workload/shapes.h"
#include "core/workload/workload.h"

#include <functional>
#include <tuple>

namespace toroscope {

/// Gives jobs their shapes and topologies, and sets aside those that the machine cannot hold.
class WorkloadBuilder {
public:
    WorkloadBuilder(const Machine& machine, Sizing sizing, ShapeBias bias, double torusFraction,
                    std::uint64_t seed);

    void reserve(std::size_t jobs) { m_workload.jobs.reserve(jobs); }
    /// Before any job is added: the log's records number their users and queues so.
    void nameOwnersAs(const JobLog& log) {
        m_workload.users = log.users;
        m_workload.queues = log.queues;
    }

    /// `index` is the record's place in its whole log, so that cutting the log changes no draw.
    /// A shape in `detail` holds only where `scale` is 1.
    void add(const LogRecord& record, std::size_t index, double scale,
             const LogDetail* detail = nullptr);
    /// A further stretch of a record that was already added.
    void addResumed(const LogRecord& record, std::size_t index, const LogDetail* detail);
    void add(const HandJob& job);
    void skip(std::string_view reason, int count = 1);

    /// Notes a lead-in until then, if the jobs so far begin before it and go on after it.
    void noteLeadIn(Time end);
    /// Stretches the times of the jobs so far, if there is a `load` to reach, and notes their
    /// offered load. Throws InputError if they have no span or no work.
    void settleLoad(std::optional<double> load, LoadBy by);
    /// Forgets the jobs submitted outside [from, to).
    void keepBetween(Time from, Time to);
    /// Puts the jobs so far in order of submission. Those added later are submitted by events.
    void closeArrivals();
    const std::vector<Job>& jobs() const { return m_workload.jobs; }
    bool hasTori() const;

    /// `fits` is asked once for each request. Throws InputError if time could overflow in a run.
    Workload finish(const std::function<bool(const Request&)>& fits) &&;

private:
    /// Empty, and the job is rejected, if it is larger than the machine.
    std::optional<int> requestForSize(const std::string& name, double size, Topology topology);
    std::optional<int> requestForBox(const HandJob& job, Topology topology);
    /// Where the machine rounds. `size` stands in for the need's units, which it may overflow.
    std::optional<int> requestForNeed(const std::string& name, double size, Need need);
    bool rejectsAsTooLarge(const std::string& name, double size);
    /// With no request, the job is the one that was just rejected.
    void keep(Job job, std::optional<int> request);
    int intern(const Request& request);
    Topology drawTopology(Random random) const;
    std::string whyUnfit(const Request& request) const;

    const Machine& m_machine;
    Sizing m_sizing;
    Shapes m_shapes;
    double m_torusFraction;
    std::uint64_t m_seed;
    Random m_torusDraws;
    Workload m_workload;
    std::map<std::tuple<int, Dims, Topology, std::optional<Orders>, int, int>, int>
        m_requestIndexes;
    std::unordered_map<int, int> m_requestsBySize; ///< keyed by size, negated for a torus
    std::map<Need, std::variant<int, std::string>> m_requestsByNeed; ///< or the refusal
};

} // namespace toroscope
