#include "core/scenario/prepare_steps.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/replay/replay.h"
#include "core/machine/slots.h"
#include "core/scenario/event_clock.h"
#include "core/scenario/part_event.h"
#include "core/scenario/part_targets.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace toroscope {
namespace {

using JobsByName = std::unordered_map<std::string_view, std::vector<JobId>>;

/// One pass over the workload, however many events there are.
JobsByName findEventTargets(const Scenario& scenario, const Workload& workload) {
    JobsByName targets;
    for (const Event& event : scenario.events)
        if (!entryOf(event.action).takesJob && actsOnJob(event.action)) targets[event.target];
    for (std::size_t index = 0; !targets.empty() && index < workload.jobs.size(); ++index) {
        const auto target = targets.find(workload.jobs[index].name);
        if (target != targets.end()) target->second.push_back(static_cast<JobId>(index));
    }
    return targets;
}

/// Why an event that is well formed can do nothing in this run, if so.
std::optional<std::string> whyEventIsIdle(const Event& event, std::optional<JobId> job,
                                          const Machine& machine, const Workload& workload) {
    if (!job) {
        if (std::ranges::count(workload.rejected, event.target, &RejectedJob::name) == 0)
            throw InputError(event.origin,
                             fmt::format("the workload has no job {}", inQuotes(event.target)));
        return fmt::format("job {} is rejected", inQuotes(event.target));
    }
    if (!entryOf(event.action).takesPlace) return std::nullopt;
    const auto* nodes = std::get_if<std::vector<PartId>>(&event.place.value());
    if (!machine.takes(*event.place))
        return nodes != nullptr ? "on this machine, give positions in place of nodes"
                                : std::string(machine.whyNoPositions());
    if (const auto cause = machine.flawIn(*event.place))
        throw InputError(event.origin, fmt::format("{} for job {}: {}", entryOf(event.action).name,
                                                   inQuotes(event.target), *cause));
    const int least = workload[*job].size;
    const int most = workload.requestOf(*job).units;
    if (nodes == nullptr || (std::ssize(*nodes) >= least && std::ssize(*nodes) <= most))
        return std::nullopt;
    return fmt::format("it names {}, and job {} takes {}", counted(std::ssize(*nodes), "node"),
                       inQuotes(event.target),
                       least == most ? std::to_string(least)
                                     : fmt::format("{} to {}", least, most));
}

/// Whole groups keep the order in which they are written, since it says how they are joined.
std::vector<PartId> sliceNamed(std::string_view names, const Machine& machine,
                               const PartSet& named) {
    std::vector<PartId> units;
    if (names.find('/') == std::string_view::npos) {
        for (const std::string_view name : splitAtAny(names, " \t\n,;"))
            std::ranges::copy(targetUnits(machine, nullptr, name).ids(), std::back_inserter(units));
    } else {
        units = named.ids();
    }
    if (const auto flaw = machine.flawIn(units)) throw InputError(*flaw);
    return units;
}

/// Of a host that is named whole, a job that needs fewer slots gets the lowest.
std::vector<PartId> unitsOnHosts(const Event& event, const Machine& machine, const NodeMap* hosts,
                                 const Request& request) {
    PartSet named = machine.noParts();
    named.add(blaming(event.origin, [&] { return targetUnits(machine, hosts, event.hosts); }));
    if (!request.shape.empty() && !machine.groups().empty())
        return blaming(event.origin, [&] { return sliceNamed(event.hosts, machine, named); });
    if (request.slotsPerHost == 0) return named.ids();
    return placementOnHosts(machine, named, hostsWithRoom(machine, named, request).ids(), request)
        .units();
}

PartList partsOfEvent(const Event& event, const Machine& machine, const NodeMap* hosts) {
    const bool breaks = event.action == Action::FailUnit || event.action == Action::RepairUnit;
    const auto partsNamed = actsOnLinks(event.action) ? targetLinks
                            : breaks                  ? targetUnitsOrSwitches
                                                      : targetUnits;
    return blaming(event.origin, [&] { return partsNamed(machine, hosts, event.target); });
}

/// The event's times must be settled.
TimedEvent eventOnParts(const Event& event, const Machine& machine, const NodeMap* hosts) {
    const ActionEntry& entry = entryOf(event.action);
    if (entry.isPlanned && event.duration.value_or(Time::zero()) == Time::zero())
        throw InputError(event.origin, "maintenance needs a duration above 0, such as 8h");
    if (entry.isPlanned && event.announced > event.at)
        throw InputError(event.origin, "maintenance is announced after it begins");
    PartList parts = partsOfEvent(event, machine, hosts);
    if ((entry.isPlanned || event.action == Action::DrainUnit) && !parts.empty() &&
        !machine.isUnit(parts.last()))
        throw InputError(event.origin,
                         fmt::format("{} is for {}s, and not for a {}; use fail-link", entry.name,
                                     machine.unitNoun(), machine.partNoun(parts.last())));
    return {.at = event.at,
            .action = event.action,
            .parts = std::move(parts),
            .target = event.target,
            .duration = entry.takesDuration ? event.duration : std::nullopt,
            .announced = entry.isPlanned ? event.announced : std::nullopt};
}

} // namespace

TimedEvent timedEventOf(const Event& event, const RunSetup& setup) {
    return eventOnParts(EventClock(*setup.workload).settled(event), *setup.machine,
                        setup.replay ? &setup.replay->hosts : nullptr);
}

bool fitsMachine(const Event& event, const Machine& machine) {
    if (event.place && event.hosts.empty() && machine.takes(*event.place))
        return !machine.flawIn(*event.place);
    try {
        if (!event.hosts.empty()) targetUnits(machine, nullptr, event.hosts);
        if (actsOnParts(event.action)) partsOfEvent(event, machine, nullptr);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

std::vector<TimedEvent> resolveEvents(const Scenario& scenario, const Machine& machine,
                                      const NodeMap* hosts, const Workload& workload,
                                      std::vector<std::string>& warnings) {
    const JobsByName targets = findEventTargets(scenario, workload);
    std::vector<TimedEvent> events;
    // Events' jobs follow the arrivals in the order of the events, less the rejected ones.
    std::size_t submitted = workload.arriving;
    const EventClock clock(workload);
    for (const Event& written : scenario.events) {
        Event event = clock.settled(written);
        const ActionEntry& entry = entryOf(event.action);
        if (entry.takesJob) {
            if (submitted == workload.jobs.size() || workload.jobs[submitted].name != event.job->id)
                continue;
            const auto job = static_cast<JobId>(submitted++);
            events.push_back({workload[job].submit, event.action, job});
            continue;
        }
        if (actsOnParts(event.action)) {
            events.push_back(eventOnParts(event, machine, hosts));
            continue;
        }
        if (!entry.takesTarget()) {
            events.push_back({event.at, event.action});
            continue;
        }
        const auto job = workload.meantAt(targets.at(event.target), event.at);
        if (job && !event.hosts.empty())
            event.place = unitsOnHosts(event, machine, hosts, workload.requestOf(*job));
        if (const auto cause = whyEventIsIdle(event, job, machine, workload)) {
            warnings.push_back(
                messageAt(event.origin, fmt::format("{} is left out: {}", entry.name, *cause)));
        } else {
            events.push_back({event.at, event.action, *job, event.place.value_or(HandPlace{})});
        }
    }
    std::ranges::stable_sort(events, {}, &TimedEvent::at);
    return events;
}

} // namespace toroscope
