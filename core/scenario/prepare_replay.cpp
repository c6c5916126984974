#include "core/scenario/prepare_replay.h"

#include "core/base/cancelled.h"
#include "core/base/node_list.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/outages.h"
#include "core/machine/flat/flat_machine.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/machine/slots.h"
#include "core/scenario/dated_settings.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace toroscope {
namespace {

/// In the order of LogFlaw: why a job is skipped, or else what is done about the flaw.
constexpr std::array<std::string_view, 10> kLogFlawOutcomes{
    "no logged start",
    "no logged nodes",
    "unknown nodes",
    "nodes shared with another job",
    "nodes that are not a box",
    "nodes that cannot be wired",
    "it is submitted as it starts",
    "it ends that much sooner",
    "it is wired as a mesh",
    "each stretch that it ran is a job of that id"};

const JobLog& logToReplay(const Scenario& scenario, const JobLog* log) {
    const Origin origin = scenario.settings.originOf("allocator");
    if (log == nullptr)
        throw InputError(origin, "as-logged needs a workload that says when and where jobs ran: "
                                 "sacct's output, or Batsim's jobs CSV");
    if (std::ranges::all_of(log->details, &std::string::empty, &LogDetail::nodes))
        throw InputError(origin,
                         fmt::format("as-logged needs each job's nodes, and {} has none: ask sacct "
                                     "for Start and NodeList, or use Batsim's jobs CSV",
                                     printable(scenario.logPath()->filename().string())));
    return *log;
}

NodeMap guessedNodeMap(const Scenario& scenario, const Machine& machine, const JobLog& log,
                       const std::stop_token& stop) {
    std::unordered_map<std::string, std::string> hosts;
    for (const LogRecord& record : log.records) {
        throwIfStopped(stop);
        const LogDetail* detail = log.detailOf(record);
        if (detail == nullptr || detail->nodes.empty() || !record.skipReason().empty()) continue;
        try {
            if (resourceNumbers(detail->nodes)) continue;
            for (const std::string& host : hostNames(detail->nodes))
                hosts.try_emplace(lowerCase(host), host);
        } catch (const InputError&) {
            continue; // planLog meets it again, and says where
        }
        if (std::ssize(hosts) > machine.unitCount())
            throw InputError(
                {scenario.logPath()->string(), detail->line},
                fmt::format("by this job the log names more hosts than the {} machine has {}s; "
                            "enlarge dims, or give a node-map of those to replay",
                            dimsText(machine.dims()), machine.unitNoun()));
    }
    std::vector<std::string> names;
    names.reserve(hosts.size());
    for (auto& [key, host] : hosts)
        names.push_back(std::move(host));
    return NodeMap::inNameOrder(std::move(names));
}

std::int64_t keptDespiteOverlap(std::span<const PlannedRecord> plan) {
    return std::ranges::count_if(plan, [](const PlannedRecord& each) {
        return !each.stretches.empty() &&
               std::ranges::count(each.flaws, LogFlaw::SharesNodes, &PlannedRecord::Flaw::kind) > 0;
    });
}

bool countsCores(const JobLog& log) {
    return std::ranges::any_of(log.details, [](const LogDetail& each) { return each.cores > 0; });
}

Time firstDepartureFromLog(const RunSetup& setup) {
    Time first = std::min(FailureGenerator(setup, FailureGenerator::Target::Links).time(),
                          FailureGenerator(setup, FailureGenerator::Target::Units).time());
    if (!setup.events.empty()) first = std::min(first, setup.events.front().at);
    for (const Job& job : setup.workload->jobs)
        if (job.record < 0) first = std::min(first, job.submit);
    return first;
}

/// The log is followed past an announcement, until it starts a job that the window would cut short.
Time firstStartIntoAWindow(const RunSetup& setup, const Replay& replay) {
    Time first = kNever;
    for (const TimedEvent& window : setup.events) {
        if (window.action != Action::Maintenance) continue;
        for (const JobId job : replay.inOrder) {
            const auto& [start, placement] = replay.startOf(job);
            if (start >= std::min(first, window.at)) break;
            if (start >= setup.knownFrom(window) &&
                MaintenancePlan::endOf(start, (*setup.workload)[job].estimate) > window.at &&
                placement->parts.intersects(window.parts))
                first = start;
        }
    }
    return first;
}

} // namespace

bool isReplay(const Scenario& scenario) {
    return scenario.settings.given("allocator") == kAsLogged;
}

std::string_view allocatorSettingOf(const Scenario& scenario) {
    return isReplay(scenario) ? "takeover" : "allocator";
}

NodeMap hostsOfReplay(const Scenario& scenario, const Machine& machine, const JobLog& log,
                      const std::stop_token& stop) {
    if (networkHas(scenario, "topology-file")) {
        std::vector<std::string> names;
        names.reserve(machine.hostCount());
        for (int host = 0; host < machine.hostCount(); ++host)
            names.emplace_back(machine.siteNameOf(host));
        return NodeMap::inNameOrder(std::move(names));
    }
    if (hasSlots(machine))
        return hostsOfReplay(scenario,
                             FlatMachine(machine.kind(), sidesFrom("dims", scenario.text("dims"))),
                             log, stop);
    const std::string path = scenario.text("node-map");
    if (path.empty()) return guessedNodeMap(scenario, machine, log, stop);
    if (std::error_code unknown; !std::filesystem::exists(path, unknown) && !unknown)
        throw InputError(scenario.settings.originOf("node-map"),
                         fmt::format(R"(the node map "{}" does not exist)", printable(path)));
    return {path, machine, stop};
}

ReplayPreparer::ReplayPreparer(const Scenario& scenario, const Machine& machine, const JobLog* log,
                               const std::stop_token& stop)
    : m_log(logToReplay(scenario, log)), m_source(scenario.logPath()->string()),
      m_wiresJobs(machine.wiresJobs()), m_hasNodeMap(scenario.settings.isSet("node-map")),
      m_onCluster(networkHas(scenario, "topology-file")),
      m_replay{.takeover = std::max(momentOfSetting(scenario, "takeover-at", log).value_or(kNever),
                                    Time::zero()),
               .hosts = hostsOfReplay(scenario, machine, m_log, stop)},
      m_plan(planLog(
          m_log, machine, m_replay.hosts,
          {Random(*scenario.integer("seed"), "torus"), *scenario.number("torus-fraction")}, stop)) {
}

bool ReplayPreparer::add(std::size_t record, WorkloadBuilder& builder) {
    const PlannedRecord& planned = m_plan[record];
    LogRecord job = m_log.records[record];
    const LogDetail* logged = m_log.detailOf(job);
    const Origin origin{m_source, logged != nullptr ? logged->line : 0};
    for (const auto& [kind, cause] : planned.flaws)
        if (FlawCount& count = m_flaws[kind]; ++count.jobs == 1)
            count = {1, origin, fmt::format("job {} {}", inQuotes(job.name), cause)};
    if (planned.stretches.empty()) {
        const auto& [kind, cause] = planned.flaws.back();
        builder.skip(kLogFlawOutcomes[static_cast<int>(kind)]);
        m_replay.leftOut.try_emplace(job.name, "it " + cause);
        return false;
    }
    for (const auto& [start, run, placement] : planned.stretches) {
        const bool isFirst = start == planned.stretches.front().start;
        job.submit = isFirst ? planned.submit : start;
        job.run = run;
        job.estimate = std::max(job.estimate, run);
        job.processors = placement->unitCount;
        // If it has to be placed again, it asks for the box that it had.
        LogDetail asRun{.hosts = logged->hosts, .segment = logged->segment};
        if (m_wiresJobs) {
            asRun.shape = placement->sides();
            asRun.topology = placement->topology;
        }
        if (isFirst) {
            builder.add(job, record, 1, &asRun);
        } else {
            builder.addResumed(job, record, &asRun);
        }
    }
    ++m_added;
    return true;
}

std::shared_ptr<const Replay> ReplayPreparer::finish(const RunSetup& setup,
                                                     std::vector<std::string>& warnings) && {
    if (m_added == 0 && !m_flaws.empty()) {
        const FlawCount& commonest = std::ranges::max_element(m_flaws, {}, [](const auto& each) {
                                         return each.second.jobs;
                                     })->second;
        throw InputError(commonest.first, "no job can be replayed: " + commonest.cause);
    }
    // A real dump has a few jobs on login or debug nodes, which no topology lists.
    if (const auto unknown = m_flaws.find(LogFlaw::UnknownNode);
        m_onCluster && unknown != m_flaws.end() && unknown->second.jobs > m_added)
        throw InputError(unknown->second.first,
                         fmt::format("{}. So a replay would leave out {} jobs and keep {}; if this "
                                     "is the right topology, ask sacct for only its partitions",
                                     unknown->second.cause, withCommas(unknown->second.jobs),
                                     withCommas(m_added)));
    const std::int64_t kept = keptDespiteOverlap(m_plan);
    for (const auto& [kind, count] : m_flaws) {
        // A few such jobs are a log's noise. Many make it another day than the one that was logged.
        if (kind < LogFlaw::SharesNodes || kind > LogFlaw::NoWiring || count.jobs <= 10 ||
            20 * count.jobs <= m_added)
            continue;
        if (kind == LogFlaw::SharesNodes && namesItsHosts(*setup.machine))
            throw InputError(
                count.first,
                fmt::format("{}. So {} jobs find no room where they ran; {}", count.cause,
                            withCommas(count.jobs),
                            !countsCores(m_log)
                                ? "ask sacct for AllocTRES, and leave size out of columns"
                                : "raise slots, or unset it, or run the log without as-logged"));
        throw InputError(count.first,
                         fmt::format("{}. So a replay would leave out {} jobs and keep {}; {}",
                                     count.cause, withCommas(count.jobs), withCommas(m_added),
                                     kind != LogFlaw::SharesNodes
                                         ? "replay it with network flat or a grid"
                                         : "run the log without as-logged"));
    }
    if (!m_hasNodeMap && !m_replay.hosts.empty() && setup.machine->hasTopology() &&
        !namesItsHosts(*setup.machine))
        warnings.emplace_back("there is no node-map, so the hosts are laid out in the order of "
                              "their names, which may not be where they are");
    for (const auto& [kind, count] : m_flaws) {
        std::string outcome(kind <= LogFlaw::NoWiring ? "it is left out"
                                                      : kLogFlawOutcomes[static_cast<int>(kind)]);
        if (kind == LogFlaw::SharesNodes && kept > 0)
            outcome = kept == count.jobs
                          ? "the earlier job makes way"
                          : fmt::format("the earlier job makes way if it can, but {} left out",
                                        counted(count.jobs - kept, "job"));
        warnings.push_back(messageAt(
            count.first,
            fmt::format("{} ({}{})", count.cause, outcome,
                        count.jobs > 1 ? "; " + withCommas(count.jobs - 1) + " more like it"
                                       : "")));
    }

    const Workload& workload = *setup.workload;
    m_replay.starts.resize(workload.arriving);
    for (std::size_t job = 0; job < workload.arriving; ++job) {
        const int record = workload.jobs[job].record;
        if (record < 0) continue;
        // A stretch after the first is submitted as it starts.
        auto& stretches = m_plan[record].stretches;
        auto& stretch = *std::ranges::lower_bound(stretches, workload.jobs[job].submit, {},
                                                  &PlannedRecord::Stretch::start);
        m_replay.starts[job] = {stretch.start, std::move(stretch.placement)};
        m_replay.inOrder.push_back(static_cast<JobId>(job));
    }
    std::ranges::stable_sort(m_replay.inOrder, {},
                             [&](JobId job) { return m_replay.startOf(job).time; });
    m_replay.takeover = std::min(
        {m_replay.takeover, firstDepartureFromLog(setup), firstStartIntoAWindow(setup, m_replay)});
    if (m_replay.takeover == kNever && setup.allocatorName == kExternalAllocator)
        warnings.emplace_back("your allocator places no job, since nothing departs from the log; "
                              "add an event, or set takeover-at");
    if (m_replay.takeover == kNever && setup.rules.program)
        warnings.emplace_back("your scheduler starts no job, since nothing departs from the log; "
                              "add an event, or set takeover-at");
    return std::make_shared<const Replay>(std::move(m_replay));
}

} // namespace toroscope
