#include "core/analysis/whatif/plans.h"

#include "core/analysis/whatif/comparison.h"
#include "core/analysis/whatif/disturbance.h"
#include "core/base/input_error.h"
#include "core/base/random.h"
#include "core/engine/clock_text.h"
#include "core/engine/replay/replay.h"
#include "core/engine/timeline.h"
#include "core/policy/external/fault.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace toroscope {
namespace {

Time lastArrivalOf(const RunSetup& setup) {
    Time last = setup.start();
    for (const Job& job : setup.workload->jobs)
        last = std::max(last, job.submit);
    return last;
}

/// After the last arrival the machine only empties, and in the end both sides do the same work.
/// So that is where work stops being counted, if it leaves any time at all.
Yardstick yardstickFor(Time from, Time notice, std::optional<Time> horizon, Time lastArrival,
                       Time end) {
    const Time event = from + notice;
    const Time until = horizon ? event + *horizon : lastArrival > event ? lastArrival : end;
    return {.from = from, .until = std::max(until, event), .notice = notice, .wholeRun = !horizon};
}

bool roundAlike(const RunSetup& a, const RunSetup& b) {
    const auto roundingOf = [](const Workload& workload) {
        std::int64_t units = 0;
        for (const Job& job : workload.jobs)
            units += workload.requests[job.request].units - job.size;
        return units;
    };
    return roundingOf(*a.workload) == roundingOf(*b.workload);
}

RepeatPlan planFromForks(std::vector<Simulation> forks, Yardstick yardstick, bool disturbed) {
    const auto shared = std::make_shared<const std::vector<Simulation>>(std::move(forks));
    bool isExact = true;
    yardstick.phase = kNever;
    std::vector<MachinePtr> machines;
    for (const Simulation& fork : *shared) {
        machines.push_back(fork.setup()->machine);
        isExact &= !disturbed || isComparedExactly(*fork.setup());
        yardstick.phase = std::min(yardstick.phase, fork.setup()->communication.shortestPhase());
        yardstick.countsRounding &= roundAlike(*fork.setup(), *shared->front().setup());
    }
    const auto startOf = [=](int number) {
        const auto stateOf = [=](std::size_t side) {
            Simulation state = (*shared)[side];
            if (!isExact) state.adopt(disturbedSetup(state, yardstick.from, number));
            return state;
        };
        return RepeatStart{yardstick, stateOf};
    };
    return {shared->size() - 1,
            isExact,
            startOf,
            isExact ? Variation::None : Variation::Disturbed,
            std::move(machines),
            shared->back().setup()->machine->unitNoun()};
}

/// A moment of the busy part of the run, early enough for the horizon if the run is long enough.
Time seededMoment(const History& run, Time horizon, int number) {
    const RunSetup& setup = *run.setup();
    const Time first = std::min(setup.measuredFrom(), run.knownUntil());
    Time last = lastArrivalOf(setup);
    if (last <= first || isComparedExactly(setup)) last = run.knownUntil();
    const Time span = last - first - std::min(horizon, (last - first) / 2);
    const Time offset = fromSeconds(toSeconds(span) * Random(number, "moment").uniform());
    // Whole seconds are easier to read, and to type.
    return first + (span > std::chrono::hours(1) ? floor<std::chrono::seconds>(offset) : offset);
}

/// A replay leaves its log at the event. The other side must too, or the difference would be that
/// between the site's scheduler and ours.
RunSetupPtr takingOverBy(Time time, RunSetupPtr setup) {
    if (!setup->replay || setup->replay->takeover <= time) return setup;
    auto replay = std::make_shared<Replay>(*setup->replay);
    replay->takeover = time;
    auto changed = std::make_shared<RunSetup>(*setup);
    changed->replay = std::move(replay);
    return changed;
}

RunSetupPtr withEvent(const RunSetup& setup, TimedEvent event, Time known, Time time) {
    auto changed = std::make_shared<RunSetup>(setup);
    event.at = time;
    if (event.action == Action::Maintenance) event.announced = known;
    changed->events.insert(std::ranges::upper_bound(changed->events, time, {}, &TimedEvent::at),
                           std::move(event));
    return changed;
}

Time longestEstimateOf(const RunSetup& setup) {
    Time longest{};
    for (const Job& job : setup.workload->jobs)
        longest = std::max(longest, job.estimate);
    return longest;
}

/// A maintenance window is announced early enough for the longest estimate.
Time noticeOf(const History& base, const WhatIf& whatIf) {
    if (whatIf.events.front().action != Action::Maintenance) return {};
    const Time first = base.first().time;
    return std::min(longestEstimateOf(*base.setup()),
                    whatIf.at ? *whatIf.at - first : (base.knownUntil() - first) / 2);
}

} // namespace

History wholeHistoryOf(const RunSetupPtr& setup, const std::stop_token& stop,
                       const ShareListener& listener) {
    Timeline run(setup);
    run.extendToEnd(stop, listener);
    throwIfHalted(run.history().ending()->fault);
    return run.history();
}

RepeatPlan planComparison(const History& a, const History& b, const Comparison& comparison,
                          bool disturbed) {
    const Time from = comparison.from;
    if (from == kNever) return {.isExact = true, .unitNoun = b.setup()->machine->unitNoun()};
    const Time lastArrival = std::max(lastArrivalOf(*a.setup()), lastArrivalOf(*b.setup()));
    const Time sooner = std::min(a.knownUntil(), b.knownUntil());
    const bool bothFinish =
        a.ending()->status == RunStatus::Finished && b.ending()->status == RunStatus::Finished;
    const Time end =
        bothFinish && sooner > from ? sooner : std::max(a.knownUntil(), b.knownUntil());
    return planFromForks(
        {stateBefore(a, from), stateBefore(b, from)},
        yardstickFor(from, comparison.notice, comparison.horizon, lastArrival, end), disturbed);
}

RepeatPlan planSettings(const History& base, std::vector<RunSetupPtr> others) {
    std::vector<Simulation> forks{Simulation(base.setup())};
    for (RunSetupPtr& other : others)
        forks.emplace_back(std::move(other));
    return planFromForks(std::move(forks),
                         yardstickFor(base.first().time, {}, std::nullopt,
                                      lastArrivalOf(*base.setup()), base.knownUntil()),
                         true);
}

RepeatPlan planWhatIf(const History& base, WhatIf whatIf) {
    const RunSetup& setup = *base.setup();

    if (whatIf.at && (*whatIf.at < base.first().time || *whatIf.at > base.knownUntil()))
        throw InputError(fmt::format(
            "{} is outside the run, which lasts from {} to {}", clockText(setup, *whatIf.at),
            clockText(setup, base.first().time), clockText(setup, base.knownUntil())));

    if (setup.warmUp > Time::zero() && whatIf.at.value_or(base.knownUntil()) < setup.measuredFrom())
        throw InputError(fmt::format("nothing is measured until the warm-up ends, at {}",
                                     clockText(setup, setup.measuredFrom())));
    const Time notice = noticeOf(base, whatIf);
    if (setup.warmUp > Time::zero() && whatIf.at && *whatIf.at - notice < setup.measuredFrom())
        throw InputError(
            fmt::format("the machine begins to empty for this window in the warm-up, where nothing "
                        "is measured; start it after {}",
                        clockText(setup, setup.measuredFrom() + longestEstimateOf(setup))));

    const auto asked = std::make_shared<const WhatIf>(std::move(whatIf));
    const bool keepsTimes = isComparedExactly(setup);
    const Time lastArrival = lastArrivalOf(setup);
    const auto startOf = [=](int number) {
        const Time from =
            asked->at ? *asked->at - notice
                      : seededMoment(base, asked->horizon.value_or(Time::zero()) + notice, number);
        Simulation fork = stateBefore(base, from);
        fork.adopt(
            takingOverBy(from, keepsTimes ? fork.setup() : disturbedSetup(fork, from, number)));
        const auto stateOf = [=](std::size_t side) {
            Simulation state = fork;
            if (side > 0)
                state.adopt(withEvent(*fork.setup(), asked->events[side - 1], from, from + notice));
            return state;
        };
        Yardstick yardstick =
            yardstickFor(from, notice, asked->horizon, lastArrival, base.knownUntil());
        yardstick.phase = base.setup()->communication.shortestPhase();
        return RepeatStart{yardstick, stateOf};
    };
    return {.changes = asked->events.size(),
            .isExact = keepsTimes && asked->at,
            .startOf = startOf,
            .variation = keepsTimes ? Variation::None : Variation::Disturbed,
            .unitNoun = setup.machine->unitNoun()};
}

} // namespace toroscope
