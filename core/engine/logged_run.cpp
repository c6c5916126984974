#include "core/engine/logged_run.h"

#include "core/engine/clock_text.h"
#include "core/machine/group_text.h"
#include "core/machine/slots.h"
#include "core/workload/job_log.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

Time firstReplayDifference(const RunSetup& one, const RunSetup& other) {
    if (!one.replay || !other.replay) return one.replay == other.replay ? kNever : Time::min();
    const auto same = [](const LoggedStart& start, const LoggedStart& twin) {
        return start.time == twin.time && (!start.placement || *start.placement == *twin.placement);
    };
    if (!std::ranges::equal(one.replay->starts, other.replay->starts, same)) return Time::min();
    const auto [sooner, later] = std::minmax(one.replay->takeover, other.replay->takeover);
    return sooner == later ? kNever : sooner;
}

std::string takeoverCaveat(const RunSetup& a, const RunSetup& b) {
    if (!a.replay || !b.replay || a.replay->takeover == b.replay->takeover) return {};
    const bool aFirst = a.replay->takeover < b.replay->takeover;
    const RunSetup& first = aFirst ? a : b;
    return fmt::format("From {}, {} is left to {} while {} follows the log, and that alone moves "
                       "jobs; takeover-at = {} in both evens it out.",
                       clockText(first, first.replay->takeover), aFirst ? 'A' : 'B',
                       takeoverPolicyText(first), aFirst ? 'B' : 'A',
                       exactSeconds(first.replay->takeover));
}

std::optional<std::chrono::sys_days> calendarOf(const RunSetup& setup) {
    return setup.replay ? setup.workload->log->calendarOrigin : std::nullopt;
}

std::string_view hostOf(const RunSetup& setup, PartId part) {
    return setup.replay ? setup.replay->hosts.hostOf(part / unitsPerNode(*setup.machine))
                        : std::string_view();
}

std::string hostOrPartName(const RunSetup& setup, PartId part) {
    const std::string_view host = hostOf(setup, part);
    return host.empty() || hasSlots(*setup.machine) ? setup.machine->partName(part)
                                                    : std::string(host);
}

std::string hostsOf(const RunSetup& setup, const Placement& placement) {
    if (namesItsHosts(*setup.machine)) return siteHostList(*setup.machine, placement.units());
    if (!setup.replay || setup.replay->hosts.empty()) return {};
    return setup.replay->hosts.hostsOf(placement.units());
}

std::string takeoverPolicyText(const RunSetup& setup) {
    if (!setup.machine->hasTopology()) return std::string(setup.scheduler.name);
    return fmt::format("{} and {}", setup.scheduler.name, setup.allocatorName);
}

std::string replayPolicyText(const RunSetup& setup) {
    if (setup.replay->takeover == kNever) return "as logged";
    return fmt::format("as logged until {}, then {}", clockText(setup, setup.replay->takeover),
                       takeoverPolicyText(setup));
}

} // namespace toroscope
