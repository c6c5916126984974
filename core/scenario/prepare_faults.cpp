#include "core/scenario/prepare_steps.h"

#include "core/base/cancelled.h"
#include "core/base/node_list.h"
#include "core/base/random.h"
#include "core/base/table/dates.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/machine/group_text.h"
#include "core/machine/slots.h"
#include "core/scenario/event_clock.h"
#include "core/scenario/part_targets.h"
#include "core/workload/fault_list.h"
#include "core/workload/job_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

std::string_view hostNounOf(const Machine& machine) {
    return machine.unitsPerHost() > 1 ? "host" : machine.unitNoun();
}

/// Which parts the names in a list of faults stand for.
class FaultTargets {
public:
    FaultTargets(const FaultList& list, std::string source, const Machine& machine,
                 const NodeMap* hosts, const std::stop_token& stop)
        : m_source(std::move(source)), m_machine(machine), m_hosts(hosts) {
        const RecordedFault* known = nullptr;
        for (const RecordedFault& fault : list.faults) {
            throwIfStopped(stop);
            const auto [entry, isNew] = m_parts.try_emplace(fault.target);
            if (isNew)
                entry->second = blaming({m_source, fault.line},
                                        [&] { return partsNamed(fault.target, list.targets); });
            if (isNew && entry->second.empty()) addIds(fault);
            if (!entry->second.empty() && known == nullptr) known = &fault;
            // One line can name a million nodes, and each fault keeps its own set.
            constexpr std::size_t kMostWords = 1U << 22;
            m_words += entry->second.words().size();
            if (m_words > kMostWords)
                throw InputError({m_source, fault.line}, "the list names too many parts in all");
        }
        if (known != nullptr && m_firstUnknown != nullptr)
            throw InputError({m_source, m_firstUnknown->line},
                             fmt::format("this run knows {}, but not {}; correct the name, or {}",
                                         inQuotes(known->target), inQuotes(m_firstUnknown->target),
                                         namesItsHosts(machine)
                                             ? "leave that fault out"
                                             : "in a replay give a node-map that has it"));
    }

    /// How many ids name nothing in this run. If any do, all do.
    std::int64_t unknownCount() const { return std::ssize(m_hostsById); }
    const PartList& partsOf(const RecordedFault& fault) const { return m_parts.at(fault.target); }

    /// Gives each id a host of its own. In order, they would crowd one end of the machine.
    void scatter(std::uint64_t seed) {
        Random random(seed, "fault-nodes");
        std::vector<int> hosts(m_machine.hostCount());
        std::iota(hosts.begin(), hosts.end(), 0);
        int taken = 0;
        for (auto& [id, host] : m_hostsById) {
            std::swap(hosts[taken], hosts[random.between(taken, m_machine.hostCount() - 1)]);
            host = hosts[taken++];
        }
        for (auto& [target, parts] : m_parts)
            for (const std::string& id : idsIn(target))
                parts.add(m_machine.unitsOfHost(m_hostsById.at(lowerCase(id))));
    }

private:
    static std::vector<std::string> idsIn(const std::string& target) {
        return target.find_first_of("[,") == std::string::npos ? std::vector{target}
                                                               : hostNames(target);
    }

    void addIds(const RecordedFault& fault) {
        if (m_firstUnknown == nullptr) m_firstUnknown = &fault;
        const auto ids = blaming({m_source, fault.line}, [&] { return idsIn(fault.target); });
        for (const std::string& id : ids)
            m_hostsById.try_emplace(lowerCase(id));
        if (std::ssize(m_hostsById) > m_machine.hostCount())
            throw InputError({m_source, fault.line},
                             fmt::format("the list names more nodes than this machine has {}s, {}; "
                                         "enlarge {}, or shorten the list",
                                         hostNounOf(m_machine), withCommas(m_machine.hostCount()),
                                         m_machine.groups().empty() ? "dims" : "it"));
    }

    /// Empty for an id that the run does not know.
    PartList partsNamed(const std::string& name, FaultList::Targets targets) const {
        using enum FaultList::Targets;
        if (targets == Links) return targetLinks(m_machine, m_hosts, name);
        const bool isNumber = name.find_first_not_of("0123456789") == std::string::npos;
        if (const auto number = parseInteger(name);
            isNumber && number && *number < m_machine.unitCount() / unitsPerNode(m_machine)) {
            if (hasSlots(m_machine)) return m_machine.unitsOfHost(static_cast<int>(*number));
            PartList unit;
            unit.add(static_cast<PartId>(*number));
            return unit;
        }
        std::optional<PartList> link;
        if (targets == Either && name.find('-') != std::string::npos) link = linksIfAny(name);
        try {
            PartList units = targetUnitsOrSwitches(m_machine, m_hosts, name);
            if (!link || link == units || name.find('=') != std::string::npos ||
                looksLikeHost(name))
                return units;
        } catch (const InputError&) {
            if (link) return *link;
            // What is written as coordinates, a line or a plane must be one.
            if (name.find_first_not_of("0123456789,;- ") == std::string::npos ||
                name.find_first_of(":=") == 1 || namesAKnownHost(name))
                throw;
            return {};
        }
        throw InputError(inQuotes(name) +
                         " could be a link or a range of nodes; title the column link or node");
    }

    std::optional<PartList> linksIfAny(const std::string& name) const {
        try {
            return targetLinks(m_machine, m_hosts, name);
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    /// Perhaps with another domain, or among others.
    bool namesAKnownHost(const std::string& name) const {
        if (namesItsHosts(m_machine))
            return std::ranges::any_of(idsIn(name),
                                       [&](const std::string& id) { return isOfMachine(id); });
        return m_hosts != nullptr && std::ranges::any_of(idsIn(name), [&](const std::string& id) {
                   return m_hosts->unitOf(id) || !m_hosts->namesakeOf(id).empty();
               });
    }

    bool isOfMachine(const std::string& id) const {
        try {
            return looksLikeHost(id) && !m_machine.unitsNamed(id).empty();
        } catch (const InputError&) {
            return false;
        }
    }

    std::string m_source;
    const Machine& m_machine;
    const NodeMap* m_hosts;
    std::map<std::string, PartList> m_parts;
    std::map<std::string, int> m_hostsById;
    const RecordedFault* m_firstUnknown = nullptr;
    std::size_t m_words = 0;
};

/// What to add to the list's times to have the run's. `note` gets anything that had to be assumed.
Time faultClockShift(const FaultList& list, const RunSetup& setup, std::string& note) {
    using enum FaultList::Clock;
    if (list.clock == Elapsed) return setup.start();
    const Workload& workload = *setup.workload;
    if (const EventClock clock(workload); clock.hasDates()) {
        const auto& offset = workload.log->utcOffset;
        if (list.clock == ZonedDates && !offset)
            throw InputError("the faults have a time zone, or are in Unix time, but the log does "
                             "not say its own zone; write them as dates by the log's clock");
        return clock.secondOf(list.clock == ZonedDates ? *offset : Time::zero());
    }
    const bool logIsInUnixTime = clockOriginFor(setup.start()) > Time::zero();
    if (logIsInUnixTime && workload.stretch == 1) {
        if (list.clock == Dates)
            note = "the log is in Unix time, so the faults' dates are read as UTC";
        return Time::zero();
    }
    const Time midnight = std::chrono::floor<std::chrono::days>(list.faults.front().start);
    note = fmt::format("the run has no dates, so its first submission is taken to be at {}",
                       dateText({}, midnight));
    return setup.start() - midnight;
}

} // namespace

void addRecordedFaults(const Scenario& scenario, const NodeMap* hosts, RunSetup& setup,
                       std::vector<std::string>& warnings, const std::stop_token& stop) {
    const std::string path = scenario.text("faults");
    if (path.empty()) return;
    if (std::error_code unknown; !std::filesystem::exists(path, unknown) && !unknown)
        throw InputError(scenario.settings.originOf("faults"),
                         fmt::format(R"(the list of faults "{}" does not exist)", printable(path)));
    const auto warn = [&](const std::string& text) { warnings.push_back(messageAt({path}, text)); };
    const Machine& machine = *setup.machine;
    const FaultList list = readFaultList(path, stop);
    FaultTargets targets(list, path, machine, hosts, stop);
    const bool scattered = targets.unknownCount() > 0;
    if (scattered) {
        targets.scatter(*scenario.integer("seed"));
        warn(fmt::format("this run knows none of the list's nodes, so the seed draws a {} for each "
                         "({} of {})",
                         hostNounOf(machine), withCommas(targets.unknownCount()),
                         withCommas(machine.hostCount())));
    }
    std::string note;
    const Time shift = blaming({path}, [&] { return faultClockShift(list, setup, note); });
    if (!note.empty()) warn(note);

    const Time start = setup.start();
    const std::size_t written = setup.events.size();
    for (const RecordedFault& fault : list.faults) {
        const PartList& parts = targets.partsOf(fault);
        if (parts.empty()) throw InputError({path, fault.line}, "the fault names no node");
        TimedEvent event{.at = std::max(fault.start + shift, start),
                         .action =
                             machine.isUnit(parts.last()) ? Action::FailUnit : Action::FailLink,
                         .parts = parts,
                         .target = fault.target,
                         .recorded = true};
        if (scattered && parts.count() == 1) event.target = machine.partName(parts.last());
        if (scattered && machine.unitsPerHost() > 1)
            for (const PartGroup& group : machine.groupsAround(parts.last()))
                if (group.parts == parts) event.target = group.name;
        // Of a fault that began before the run, only the rest counts.
        if (fault.duration) event.duration = fault.start + shift + *fault.duration - event.at;
        if (event.duration.value_or(kNever) >= Time::zero())
            setup.events.push_back(std::move(event));
    }
    const Workload& workload = *setup.workload;
    const auto endOf = [](const Job& job) { return job.submit + job.run; };
    if (setup.events.size() == written) {
        warn("every fault is over before the first job is submitted");
    } else if (!workload.jobs.empty() &&
               setup.events[written].at > endOf(std::ranges::max(workload.jobs, {}, endOf))) {
        warn(fmt::format("the first fault comes {} after the first submission, when the jobs may "
                         "all be over",
                         spanText(setup.events[written].at - start)));
    }
    std::ranges::stable_sort(setup.events, {}, &TimedEvent::at);
}

} // namespace toroscope
