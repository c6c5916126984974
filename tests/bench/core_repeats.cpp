#include "core/analysis/whatif/plans.h"
#include "core/scenario/what_if_targets.h"
#include "tests/bench/core_measure.h"

#include <chrono>

namespace toroscope::bench {
namespace {

using namespace std::chrono_literals;

/// Reports the time on the clock, since the repeats use every core, beside that of one run.
void timeRepeats(benchmark::State& state, const RunSetupPtr& setup, const RepeatPlan& plan) {
    using Clock = std::chrono::steady_clock;
    const double oneRun = batchSeconds(setup);
    const auto start = Clock::now();
    while (state.KeepRunning())
        benchmark::DoNotOptimize(runRepeats(plan, {}));
    state.counters["all_repeats_s"] = std::chrono::duration<double>(Clock::now() - start).count();
    state.counters["one_run_s"] = oneRun;
}

void repeatACut(benchmark::State& state, const std::string& target, std::optional<Time> horizon) {
    const RunSetupPtr setup = standardRun(state);
    const History base = wholeHistoryOf(setup);
    const Time middle = std::min<Time>(27'340'000s, base.knownUntil() / 2);
    const WhatIf whatIf{eventsOnTargets(*setup, {.action = Action::FailLink}, {&target, 1}), middle,
                        horizon};
    timeRepeats(state, setup, planWhatIf(base, whatIf));
}

void repeatsOver28Days(benchmark::State& state) {
    repeatACut(state, "x:0,0:2-4", 28 * 24h);
}
TOROSCOPE_BENCHMARK(repeatsOver28Days);

void repeatsOverTheWholeRun(benchmark::State& state) {
    repeatACut(state, "x:0,0:2-4", std::nullopt);
}
TOROSCOPE_BENCHMARK(repeatsOverTheWholeRun);

void repeatsOfTwoAllocators(benchmark::State& state) {
    const RunSetupPtr setup = standardRun(state);
    timeRepeats(
        state, setup,
        planSettings(wholeHistoryOf(setup), {standardRun(state, "allocator = 'first-fit'")}));
}
TOROSCOPE_BENCHMARK(repeatsOfTwoAllocators);

} // namespace
} // namespace toroscope::bench
