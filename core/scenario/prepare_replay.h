#pragma once

#include "core/engine/logged_run.h"
#include "core/engine/replay/log_plan.h"
#include "core/scenario/scenario.h"
#include "core/workload/builder.h"

#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

namespace toroscope {

bool isReplay(const Scenario& scenario);
/// The setting that names the allocator which is asked: `takeover` in a replay.
std::string_view allocatorSettingOf(const Scenario& scenario);

/// Which host each node is: by the topology, the node map, or else the order of the log's names.
/// Throws InputError or Cancelled.
NodeMap hostsOfReplay(const Scenario& scenario, const Machine& machine, const JobLog& log,
                      const std::stop_token& stop);

/// Turns a log into the jobs of a replay, and then into the replay.
class ReplayPreparer {
public:
    /// Throws InputError, as when `log` is null, or Cancelled.
    ReplayPreparer(const Scenario& scenario, const Machine& machine, const JobLog* log,
                   const std::stop_token& stop);

    const NodeMap& hosts() const { return m_replay.hosts; }
    /// Adds a runnable record's job as it ran, or skips it. Returns whether it is added.
    bool add(std::size_t record, WorkloadBuilder& builder);
    /// For a setup that lacks nothing else. Warns once of each kind of flaw, and throws InputError
    /// if they leave no job.
    std::shared_ptr<const Replay> finish(const RunSetup& setup,
                                         std::vector<std::string>& warnings) &&;

private:
    struct FlawCount {
        int jobs = 0;
        Origin first;
        std::string cause;
    };

    const JobLog& m_log;
    std::string m_source;
    bool m_wiresJobs;
    bool m_hasNodeMap;
    bool m_onCluster;
    Replay m_replay;
    std::vector<PlannedRecord> m_plan;
    std::map<LogFlaw, FlawCount> m_flaws;
    int m_added = 0;
};

} // namespace toroscope
