#include "core/analysis/explain/logged_text.h"

#include "core/base/number_ranges.h"
#include "core/base/phrases.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

std::string loggedPlaceText(const RunSetup& setup, const Placement& placement) {
    constexpr std::size_t kLongestList = 80;
    if (std::string hosts = hostsOf(setup, placement); !hosts.empty())
        return hosts.size() <= kLongestList ? hosts : counted(placement.unitCount, "host");
    return setup.machine->hasTopology() ? setup.machine->placeText(placement)
                                        : someRanges("node", placement.units());
}

} // namespace

void explainLoggedWait(WaitReport& report) {
    const Weighing& weighing = report.weighing;
    const RunSetup& setup = *weighing.setup;
    const LoggedStart& logged = setup.replay->startOf(weighing.job);
    report.nearestMiss = *logged.placement;
    report.blockers = Obstacles(weighing.occupancy(), nullptr).holding(logged.placement->parts);
    report.blockingParts = weighing.available.missing(logged.placement->parts).ids();

    std::string& text = report.sentence;
    text = fmt::format("The log starts it at {}, on {}.", clockText(setup, logged.time),
                       loggedPlaceText(setup, *logged.placement));
    if (report.reason == WaitReason::TooFewUnits)
        text += fmt::format(" It needs {}, with {} free.",
                            counted(logged.placement->unitCount, setup.machine->unitNoun()),
                            weighing.occupancy().freeUnits());
    if (const auto& jobs = report.blockers.jobs; jobs.empty()) {
        text += " That place is free now; the log does not say why the job waited.";
    } else {
        text += fmt::format(" In its way there: {} {}.", jobs.size() == 1 ? "job" : "jobs",
                            firstFew(jobs, [&](JobId job) { return (*setup.workload)[job].name; }));
    }
    if (logged.time > setup.replay->takeover)
        text += fmt::format(" But from {} it is up to {}.",
                            clockText(setup, setup.replay->takeover), takeoverPolicyText(setup));
}

std::string loggedStartText(const Weighing& weighing, const Step& step) {
    const RunSetup& setup = *weighing.setup;
    const Placement& logged = *setup.replay->startOf(step.job).placement;
    std::string text = fmt::format("The log starts it now, on {}.", loggedPlaceText(setup, logged));
    if (step.overruled) return text + " That place was overruled by hand.";
    if (!setup.machine->hasTopology()) return text;
    if (!weighing.answer) return text + fmt::format(" {} would refuse it.", setup.allocatorName);
    if (weighing.answer->units() == logged.units())
        return text + fmt::format(" {} would choose the same.", setup.allocatorName);
    return text + fmt::format(" {} would choose {}.", setup.allocatorName,
                              loggedPlaceText(setup, *weighing.answer));
}

} // namespace toroscope
