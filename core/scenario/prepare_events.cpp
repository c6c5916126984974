#include "core/scenario/prepare_steps.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace toroscope {
namespace {

using JobsByName = std::unordered_map<std::string_view, std::vector<JobId>>;

/// One pass over the workload, however many events there are.
JobsByName findEventTargets(const Scenario& scenario, const Workload& workload) {
    JobsByName targets;
    for (const Event& event : scenario.events)
        if (!entryOf(event.action).takesJob && !actsOnParts(event.action)) targets[event.target];
    for (std::size_t index = 0; !targets.empty() && index < workload.jobs.size(); ++index) {
        const auto target = targets.find(workload.jobs[index].name);
        if (target != targets.end()) target->second.push_back(static_cast<JobId>(index));
    }
    return targets;
}

/// Why an event that is well formed can do nothing in this run, if so.
std::optional<std::string> whyEventIsIdle(const Event& event, bool targetRuns,
                                          const Machine& machine, const Workload& workload) {
    if (!targetRuns) {
        if (std::ranges::count(workload.rejected, event.target, &RejectedJob::name) == 0)
            throw InputError(event.origin,
                             fmt::format("the workload has no job {}", inQuotes(event.target)));
        return fmt::format("job {} is rejected", inQuotes(event.target));
    }
    if (!entryOf(event.action).takesPositions) return std::nullopt;
    if (!machine.lines()) return std::string(machine.whyNoPositions());
    if (const auto cause = positionOutside(machine, event.positions.value()))
        throw InputError(event.origin, fmt::format("{} for job {}: {}", entryOf(event.action).name,
                                                   inQuotes(event.target), *cause));
    return std::nullopt;
}

TimedEvent eventOnParts(const Event& event, const Machine& machine) {
    const bool onLinks = event.action == Action::FailLink || event.action == Action::RepairLink;
    const auto partsNamed = onLinks ? &Machine::linksNamed : &Machine::unitsNamed;
    return {.at = event.at,
            .action = event.action,
            .parts = blaming(event.origin, [&] { return (machine.*partsNamed)(event.target); }),
            .target = event.target,
            .duration = entryOf(event.action).takesDuration ? event.duration : std::nullopt};
}

} // namespace

bool fitsMachine(const Event& event, const Machine& machine) {
    if (event.positions && machine.lines()) return !positionOutside(machine, *event.positions);
    try {
        if (actsOnParts(event.action)) eventOnParts(event, machine);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

std::vector<TimedEvent> resolveEvents(const Scenario& scenario, const Machine& machine,
                                      const Workload& workload,
                                      std::vector<std::string>& warnings) {
    const JobsByName targets = findEventTargets(scenario, workload);
    std::vector<TimedEvent> events;
    // Events' jobs follow the arrivals in the order of the events, less the rejected ones.
    std::size_t submitted = workload.arriving;
    for (const Event& event : scenario.events) {
        const ActionEntry& entry = entryOf(event.action);
        if (entry.takesJob) {
            if (submitted < workload.jobs.size() && workload.jobs[submitted].name == event.job->id)
                events.push_back({event.at, event.action, static_cast<JobId>(submitted++)});
            continue;
        }
        if (actsOnParts(event.action)) {
            events.push_back(eventOnParts(event, machine));
            continue;
        }
        const auto job = workload.meantAt(targets.at(event.target), event.at);
        if (const auto cause = whyEventIsIdle(event, job.has_value(), machine, workload)) {
            warnings.push_back(
                messageAt(event.origin, fmt::format("{} is left out: {}", entry.name, *cause)));
        } else {
            events.push_back({event.at, event.action, *job, event.positions.value_or(Orders{})});
        }
    }
    std::ranges::stable_sort(events, {}, &TimedEvent::at);
    return events;
}

} // namespace toroscope
