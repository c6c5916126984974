#include "core/scenario/prepare_slots.h"

#include "core/base/text.h"
#include "core/engine/replay/log_plan.h"
#include "core/machine/flat/slotted_machine.h"
#include "core/machine/slots.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/prepare_replay.h"
#include "core/workload/log_in_slots.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

std::optional<LogInSlots> slotsOfLog(const Scenario& scenario, const Machine& machine,
                                     const JobLog& log, const std::stop_token& stop) {
    SlotTerms terms{static_cast<int>(scenario.integer("slots").value_or(0))};
    if (!networkHas(scenario, "slots") || terms.slotsPerNode == 1) return std::nullopt;
    const bool isCluster = networkHas(scenario, "topology-file");
    // A simulation on flat takes processors as its units, and bears a little sharing.
    if (terms.slotsPerNode == 0 && !log.sharingFlaw && !isReplay(scenario) && !isCluster)
        return std::nullopt;
    if (!isCluster) return logInSlots(log, terms, stop);
    const NodeMap hosts = hostsOfReplay(scenario, machine, log, stop);
    const bool replays = isReplay(scenario);
    terms.siteName = [&](std::string_view name) {
        const auto host = hostByEitherName(hosts, name);
        if (host) return hosts.hostOf(*host);
        return replays ? std::string_view() : name;
    };
    return logInSlots(log, terms, stop);
}

MachinePtr machineWithSlots(const Scenario& scenario, const MachinePtr& given,
                            const LogInSlots& slotted, const std::stop_token& stop) {
    const bool isCluster = networkHas(scenario, "topology-file");
    const bool goesByLog = !isCluster && !scenario.settings.isSet("dims") && slotted.nodes > 0;
    const int nodes = goesByLog ? slotted.nodes : given->hostCount();
    try {
        checkedSlotCount(nodes, slotted.slotsPerNode);
    } catch (const InputError& error) {
        throw InputError({scenario.logPath()->string()},
                         fmt::format("jobs shared nodes, but {}; in columns, say size=gres/gpu to "
                                     "count only GPUs, or size=NNodes to give each job whole "
                                     "nodes; or run one partition by itself",
                                     error.cause()));
    }
    if (isCluster) {
        if (hasSlots(*given)) return given;
        Scenario withSlots = scenario;
        withSlots.settings.set("slots", std::to_string(slotted.slotsPerNode),
                               {scenario.logPath()->string()});
        return kindOf(scenario).make(withSlots);
    }
    std::vector<std::string> names;
    if (isReplay(scenario))
        if (const NodeMap hosts = hostsOfReplay(scenario, *given, slotted.log, stop);
            !hosts.empty())
            for (int host = 0; host < nodes; ++host)
                names.emplace_back(hosts.hostOf(host));
    return std::make_shared<SlottedMachine>(given->kind(), nodes, slotted.slotsPerNode,
                                            std::move(names));
}

} // namespace

std::optional<Scenario> onNodesToShare(const Scenario& scenario, const JobLog* log) {
    static constexpr std::array kOfAMachine{"network",  "dims",  "node-map",
                                            "takeover", "slots", "allocator-command"};
    const auto isSet = [&](std::string_view name) { return scenario.settings.isSet(name); };
    if (log == nullptr || !log->sharingFlaw || networkHas(scenario, "slots") ||
        std::ranges::any_of(kOfAMachine, isSet) || (isSet("allocator") && !isReplay(scenario)))
        return std::nullopt;
    Scenario flat = scenario;
    flat.settings.set("network", "flat");
    return flat;
}

SlottedRun settleSlots(const Scenario& scenario, SlottedRun given,
                       std::vector<std::string>& warnings, const std::stop_token& stop) {
    if (!given.log) return given;
    auto slotted = slotsOfLog(scenario, *given.machine, *given.log, stop);
    if (!slotted) {
        const auto& flaw = given.log->sharingFlaw;
        if (!flaw) return given;
        // The log's counts show that its nodes were full, so its overlaps are flaws.
        if (networkHas(scenario, "topology-file") && !scenario.settings.isSet("slots")) {
            if (!isReplay(scenario)) warnings.push_back(messageAt(flaw->origin(), flaw->cause()));
            return given;
        }
        if (networkHas(scenario, "slots")) throw InputError(*flaw);
        throw InputError(flaw->origin(), flaw->cause() + "; or use network flat or a "
                                                         "topology-file, where nodes have slots");
    }
    if (!given.log->sharingFlaw && given.log->countsNodes && !hasSlots(*given.machine) &&
        networkHas(scenario, "topology-file") &&
        std::int64_t{given.machine->hostCount()} * slotted->slotsPerNode > kMaxUnits) {
        warnings.push_back(
            messageAt({scenario.logPath()->string()},
                      fmt::format("a few jobs shared nodes, but {} slots on each would pass the "
                                  "limit of {} in all, so every job has whole nodes",
                                  slotted->slotsPerNode, withCommas(kMaxUnits))));
        return given;
    }
    MachinePtr machine = machineWithSlots(scenario, given.machine, *slotted, stop);
    if (!slotted->note.empty())
        warnings.push_back(messageAt({scenario.logPath()->string()}, slotted->note));
    return {std::move(machine), std::make_shared<const JobLog>(std::move(slotted->log))};
}

} // namespace toroscope
