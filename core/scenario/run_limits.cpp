#include "core/scenario/run_limits.h"

#include "core/engine/outages.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

/// Once the last job has arrived and the last outage is over, some job runs until none can. Random
/// failures upset that, but then the engine's own patience ends the run in time.
void checkClockLasts(const Scenario& scenario, const RunSetup& setup) {
    // Under half of what Time holds, which leaves room to add estimates and horizons.
    constexpr double kLatestEnd = 40 * kMaxSeconds;
    Time quietFrom{};
    for (const TimedEvent& event : setup.events)
        quietFrom = std::max(quietFrom, event.at + event.duration.value_or(Time{}));
    double work = 0;
    for (const Job& job : setup.workload->jobs) {
        quietFrom = std::max(quietFrom, job.submit);
        work += toSeconds(job.run);
    }
    if (toSeconds(quietFrom) + work <= kLatestEnd) return;

    const auto longest = std::ranges::max_element(scenario.jobs, {}, &HandJob::run);
    const bool byHand = scenario.text("workload") == kNoWorkload && longest != scenario.jobs.end();
    throw InputError(byHand
                         ? longest->origin
                         : scenario.settings.originOf(scenario.logPath() ? "workload" : "mean-run"),
                     fmt::format("one after another, these jobs would run until second {:.3g}, and "
                                 "the clock ends at {:.3g}; use fewer or shorter jobs",
                                 toSeconds(quietFrom) + work, kLatestEnd));
}

void checkFailureCount(const Scenario& scenario, const RunSetup& setup) {
    constexpr double kMostDraws = 2e8;
    const double links = setup.failures.linkRate * setup.machine->linkCount();
    const double units = setup.failures.unitRate * setup.machine->unitCount();
    if (links + units == 0) return;
    const double weeks =
        toSeconds(patienceLimit(setup) - setup.start()) / toSeconds(std::chrono::weeks(1));
    const double draws = (links + units) * weeks;
    if (draws <= kMostDraws) return;
    const std::string_view name = links >= units ? "failure-rate" : "unit-failure-rate";
    throw InputError(scenario.settings.originOf(name),
                     fmt::format("{} {} could mean {:.2g} failures in this run, and the limit is "
                                 "{:.2g}; lower the rate, or shorten the workload",
                                 name, scenario.text(name), draws, kMostDraws));
}

} // namespace

void checkRunLimits(const Scenario& scenario, const RunSetup& setup) {
    checkClockLasts(scenario, setup);
    checkFailureCount(scenario, setup);
}

} // namespace toroscope
