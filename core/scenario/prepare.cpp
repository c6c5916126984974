#include "core/scenario/prepare.h"

#include "core/analysis/whatif/disturbance.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/engine/batch.h"
#include "core/engine/outages.h"
#include "core/machine/slots.h"
#include "core/policy/allocate/best_fit.h"
#include "core/policy/allocate/tailored.h"
#include "core/scenario/dated_settings.h"
#include "core/scenario/event_clock.h"
#include "core/scenario/log_on_cluster.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/part_targets.h"
#include "core/scenario/prepare_program.h"
#include "core/scenario/prepare_replay.h"
#include "core/scenario/prepare_slots.h"
#include "core/scenario/prepare_steps.h"
#include "core/scenario/replay_dims.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace toroscope {
namespace {

std::shared_ptr<const JobLog> logOfScenario(const Scenario& scenario, LogCache& logs,
                                            const std::stop_token& stop,
                                            std::vector<std::string>& warnings) {
    const auto path = scenario.logPath();
    if (!path) return nullptr;
    if (std::error_code unknown; !std::filesystem::exists(*path, unknown) && !unknown)
        throw InputError(scenario.settings.originOf("workload"),
                         fmt::format(R"(the log "{}" does not exist)", printable(path->string())));
    auto log = blaming(scenario.settings.originOf("columns"),
                       [&] { return logs.load(*path, stop, scenario.text("columns")); });
    warnings.insert(warnings.end(), log->warnings.begin(), log->warnings.end());
    if (const auto& saved = scenario.savedLog;
        saved && saved->path == *path && saved->hash != log->hash)
        warnings.push_back(messageAt(
            saved->origin, fmt::format("{} has changed since this scenario was saved, so the run "
                                       "may differ",
                                       printable(path->filename().string()))));
    return log;
}

/// Logs may repeat ids, but a job written by hand needs its own for events to name it.
void checkHandJobIds(const Scenario& scenario, const Workload& workload,
                     std::vector<std::string>& warnings) {
    struct Uses {
        const HandJob* job;
        int count = 0;
    };
    std::unordered_map<std::string_view, Uses> byId;
    const auto note = [&](const HandJob& job) {
        if (!byId.try_emplace(job.id, Uses{&job}).second)
            throw InputError(job.origin, fmt::format("job id {} is used twice", inQuotes(job.id)));
    };
    std::ranges::for_each(scenario.jobs, note);
    for (const Event& event : scenario.events)
        if (event.job) note(*event.job);
    if (byId.empty()) return;
    for (const Job& job : workload.jobs)
        if (const auto uses = byId.find(job.name); uses != byId.end() && ++uses->second.count == 2)
            warnings.push_back(
                messageAt(uses->second.job->origin,
                          fmt::format("the workload has another job {}", inQuotes(job.name))));
}

void addEventJobs(const Scenario& scenario, const JobLog* log, WorkloadBuilder& builder) {
    const EventClock clock(log, builder.jobs().empty() ? Time{} : builder.jobs().front().submit,
                           loadMovesJobs(scenario));
    for (const Event& event : scenario.events) {
        if (!entryOf(event.action).takesJob) continue;
        HandJob job = event.job.value();
        job.submit = clock.settled(event).at;
        builder.add(job);
    }
}

/// A host is up for 1 / rate weeks on average, and then down for one repair.
double hostFailureRate(const Scenario& scenario) {
    constexpr double kHoursInWeek = 7 * 24;
    const auto up = scenario.number("availability");
    if (!up) return *scenario.number("unit-failure-rate");
    if (*up == 1) return 0;
    const double repairHours = *scenario.number("repair-hours");
    if (repairHours == 0)
        throw InputError(scenario.settings.originOf("repair-hours"),
                         "an availability below 1 needs repair-hours above 0");
    return (1 - *up) / *up * kHoursInWeek / repairHours;
}

FailureModel failuresOfScenario(const Scenario& scenario) {
    return {.linkRate = *scenario.number("failure-rate"),
            .unitRate = hostFailureRate(scenario),
            .repairTime = fromSeconds(*scenario.number("repair-hours") * 3600),
            .checkpointInterval = *scenario.seconds("checkpoint-interval"),
            .onFailure = scenario.choice<OnFailure>("on-failure"),
            .seed = static_cast<std::uint64_t>(*scenario.integer("seed")),
            .restartTime = *scenario.seconds("restart-time")};
}

std::string nameOfHost(const Machine& machine, int host) {
    const PartId first = host * machine.unitsPerHost();
    return machine.unitsPerHost() > 1 ? machine.groupsAround(first).front().name
                                      : machine.partName(first);
}

/// Or an availability would hold only after the first repairs, which may be weeks into the run.
void addOutagesUnderWay(const Scenario& scenario, RunSetup& setup) {
    const double down = 1 - scenario.number("availability").value_or(1);
    if (down == 0 || isReplay(scenario)) return;
    const Machine& machine = *setup.machine;
    const Random draws(setup.failures.seed, "outages under way");
    for (int host = 0; host < machine.hostCount(); ++host) {
        Random random = draws.forItem(host);
        if (!random.chance(down)) continue;
        const PartList units = machine.unitsOfHost(host);
        const double left = random.uniform() * toSeconds(setup.failures.repairTime);
        setup.events.push_back({.at = setup.start(),
                                .action = Action::FailUnit,
                                .parts = units,
                                .target = nameOfHost(machine, host),
                                .duration = std::max(fromSeconds(left), kTick),
                                .recorded = true});
    }
    std::ranges::stable_sort(setup.events, {}, &TimedEvent::at);
}

RunSetupPtr asRepeated(const Scenario& scenario, RunSetupPtr setup, const std::stop_token& stop) {
    const auto repeat = scenario.integer("repeat");
    if (!repeat) return setup;
    const Time from = *scenario.seconds("repeat-from");
    Simulation fork(std::move(setup));
    runUpTo(fork, from, stop);
    return disturbedSetup(fork, from, static_cast<int>(*repeat));
}

/// A run that drew more would seem never to end.
void checkFailureCount(const Scenario& scenario, const RunSetup& setup) {
    constexpr double kMostDraws = 2e8;
    const double links = setup.failures.linkRate * setup.machine->linkCount();
    const double units = setup.failures.unitRate * setup.machine->hostCount();
    if (links + units == 0) return;
    const double weeks =
        toSeconds(patienceLimit(setup) - setup.start()) / toSeconds(std::chrono::weeks(1));
    const double draws = (links + units) * weeks;
    if (draws <= kMostDraws) return;
    const bool byAvailability = links < units && scenario.settings.isSet("availability");
    const std::string_view name = links >= units   ? "failure-rate"
                                  : byAvailability ? "availability"
                                                   : "unit-failure-rate";
    throw InputError(scenario.settings.originOf(name),
                     fmt::format("{} {} could mean {:.2g} failures in this run, and the limit is "
                                 "{:.2g}; {}, or shorten the workload",
                                 name, scenario.text(name), draws, kMostDraws,
                                 byAvailability ? "raise it or repair-hours" : "lower the rate"));
}

} // namespace

std::size_t dropEventsOffTheMachine(Scenario& scenario) {
    if (scenario.events.empty() || scenario.text("dims").empty()) return 0;
    const auto machine = kindOf(scenario).make(scenario);
    return std::erase_if(scenario.events.edit(), [&](const Event& event) {
        // Only the log can say whether a replay has a host.
        return !(isReplay(scenario) && (looksLikeHost(event.target) || !event.hosts.empty())) &&
               !fitsMachine(event, *machine);
    });
}

Prepared prepareRun(const Scenario& scenario, LogCache& logs, const std::stop_token& stop,
                    std::span<const std::shared_ptr<const Machine>> known) {
    std::vector<std::string> warnings;
    auto setup = std::make_shared<RunSetup>();
    if (scenario.text("dims").empty()) {
        const auto log = logOfScenario(scenario, logs, stop, warnings);
        const Scenario placed = onNodesToShare(scenario, log.get()).value_or(scenario);
        return prepareRun(sizedForReplay(placed, log.get(), stop), logs, stop, known);
    }
    setup->machine = kindOf(scenario).make(scenario);
    setup->allocatorName = scenario.text(allocatorSettingOf(scenario));
    setup->allocatorContext = allocatorContextOf(scenario, setup->machine);
    setup->communication = communicationOf(scenario);
    const auto asRead = logOfScenario(scenario, logs, stop, warnings);
    if (const auto flat = onNodesToShare(scenario, asRead.get()))
        return prepareRun(*flat, logs, stop, known);
    const SlottedRun slotted = settleSlots(scenario, {setup->machine, asRead}, warnings, stop);
    const auto log = logOnCluster(scenario, *slotted.machine, slotted.log, warnings, stop);
    setup->machine = slotted.machine;
    for (const auto& twin : known)
        if (*twin == *setup->machine) setup->machine = twin;
    setup->allocatorContext.machine = setup->machine;
    const Machine& machine = *setup->machine;
    if (hasSlots(machine) && machine.kind().allocators.empty())
        setup->allocatorName = kBestFitSlots;

    // A user's program says how sizes are rounded or, where jobs are wired, is told of any tori.
    const bool runsProgram = commandOf(scenario, kAllocatorProgram).has_value();
    AllocatorContext& context = setup->allocatorContext;
    if (runsProgram && !machine.wiresJobs())
        context.external = prepareProgram(scenario, context, stop);
    std::optional<ReplayPreparer> replay;
    if (isReplay(scenario)) replay.emplace(scenario, machine, log.get(), stop);
    WorkloadBuilder builder =
        arrivingJobs(scenario, machine, sizingFor(setup->allocatorName, setup->allocatorContext),
                     log.get(), replay ? &*replay : nullptr);
    // Before the events' jobs, since adding one must not change what came before it.
    setup->allocatorContext.workloadHasTori = builder.hasTori();
    addEventJobs(scenario, log.get(), builder);
    if (runsProgram && machine.wiresJobs())
        context.external = prepareProgram(scenario, context, stop);
    setup->allocator = makeAllocator(setup->allocatorName, setup->allocatorContext);

    Workload workload = blaming(scenario.settings.originOf("workload"), [&] {
        return std::move(builder).finish([&](const Request& request) {
            // A grid holds any job that is not too large, and asking could take long.
            return machine.sharesLinks() || setup->allocator->fits({machine.allParts(), request});
        });
    });
    setup->allocator = tailored(setup->allocator, workload.requests);
    workload.log = log;
    setup->rules = rulesOfScenario(scenario);
    applyRules(scenario, setup->rules, workload, warnings);
    for (Job& job : workload.jobs)
        job.estimate +=
            setup->communication.allowance(job.size, static_cast<int>(machine.dims().size()));
    workload.name = scenario.workloadName();
    if (log) workload.scale = scaleFor(scenario, machine, *log);
    checkHandJobIds(scenario, workload, warnings);
    if (workload.jobs.empty() && workload.recordsRead > 0)
        warnings.emplace_back("no job can run: every one is skipped or rejected");

    const NodeMap* hosts = replay ? &replay->hosts() : nullptr;
    setup->events = resolveEvents(scenario, machine, hosts, workload, warnings);
    setup->workload = std::make_shared<const Workload>(std::move(workload));
    checkFlitWork(scenario, *setup);
    addRecordedFaults(scenario, hosts, *setup, warnings, stop);
    setup->warmUp = *scenario.seconds("warm-up");
    if (const auto end = setup->workload->leadInEnd)
        setup->warmUp = std::max(setup->warmUp, *end - setup->start());
    setup->logged = loggedFiguresFor(scenario, *setup);
    setup->failures = failuresOfScenario(scenario);
    checkFailureCount(scenario, *setup);
    addOutagesUnderWay(scenario, *setup);
    prepareScheduler(scenario, *setup, stop);
    if (replay) setup->replay = std::move(*replay).finish(*setup, warnings);
    return {asRepeated(scenario, std::move(setup), stop), std::move(warnings)};
}

} // namespace toroscope
