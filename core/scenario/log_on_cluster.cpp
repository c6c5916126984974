#include "core/scenario/log_on_cluster.h"

#include "core/base/cancelled.h"
#include "core/base/node_list.h"
#include "core/base/text.h"
#include "core/engine/replay/log_plan.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/prepare_replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace toroscope {
namespace {

/// A site may let jobs ignore its topology, so a job that did run asks for any nodes.
std::shared_ptr<const JobLog> withLooserSegments(const Machine& machine,
                                                 const std::shared_ptr<const JobLog>& log) {
    std::shared_ptr<JobLog> changed;
    for (const LogRecord& record : log->records) {
        const LogDetail* detail = log->detailOf(record);
        if (detail == nullptr || record.processors < 1 || record.processors > machine.unitCount())
            continue;
        const auto isTaken = [&](int segment) {
            return std::holds_alternative<Request>(
                machine.requestFor({.units = static_cast<int>(record.processors),
                                    .hosts = detail->hosts,
                                    .segment = segment}));
        };
        if (isTaken(detail->segment)) continue;
        if (!changed) changed = std::make_shared<JobLog>(*log);
        changed->details[record.detail].segment = !isTaken(0) && isTaken(1) ? 1 : 0;
    }
    return changed ? changed : log;
}

/// Empty if there is none, or if the list cannot be read.
std::string firstForeignHost(const NodeMap& hosts, std::string_view list) {
    try {
        for (std::string& name : hostNames(list))
            if (!hostByEitherName(hosts, name)) return std::move(name);
    } catch (const InputError&) {
        return {}; // only a replay needs the list
    }
    return {};
}

/// Their load was never this cluster's. A log that is wholly from elsewhere needs no warning.
void warnOfForeignJobs(const NodeMap& hosts, const JobLog& log, const std::string& source,
                       std::vector<std::string>& warnings, const std::stop_token& stop) {
    std::unordered_map<std::string_view, std::string> foreignByList;
    std::string first;
    std::int64_t foreign = 0;
    std::int64_t own = 0;
    for (const LogRecord& record : log.records) {
        throwIfStopped(stop);
        const LogDetail* detail = log.detailOf(record);
        if (detail == nullptr || detail->nodes.empty() || !record.skipReason().empty()) continue;
        const auto [entry, isNew] = foreignByList.try_emplace(detail->nodes);
        if (isNew) entry->second = firstForeignHost(hosts, detail->nodes);
        if (entry->second.empty()) {
            ++own;
        } else if (foreign++ == 0) {
            first = messageAt({source, detail->line},
                              fmt::format("job {} ran on {}, which the topology lacks",
                                          inQuotes(record.name), inQuotes(entry->second)));
        }
    }
    if (foreign > 0 && own > 0)
        warnings.push_back(
            fmt::format("{} (it is simulated on this cluster all the same{})", first,
                        foreign > 1 ? "; " + withCommas(foreign - 1) + " more like it" : ""));
}

} // namespace

std::shared_ptr<const JobLog> logOnCluster(const Scenario& scenario, const Machine& machine,
                                           std::shared_ptr<const JobLog> log,
                                           std::vector<std::string>& warnings,
                                           const std::stop_token& stop) {
    if (!log || !networkHas(scenario, "topology-file")) return log;
    if (isReplay(scenario)) return withLooserSegments(machine, log);
    if (scenario.settings.isSet("topology-file"))
        warnOfForeignJobs(hostsOfReplay(scenario, machine, *log, stop), *log,
                          scenario.logPath()->string(), warnings, stop);
    return log;
}

} // namespace toroscope
