#include "core/base/random.h"
#include "tests/bench/core_measure.h"
#include "tests/support/paths.h"
#include "tests/support/scenario_text.h"

#include <algorithm>

namespace toroscope::bench {
namespace {

/// Philly's 111,548 jobs on 64 cubes under easy: as logged, or at a load that keeps a queue.
void measurePhillyOnPod(benchmark::State& state, const std::string& settings) {
    const auto log = test::realLog("gpu/philly-jobs.csv.gz");
    if (!log) {
        state.SkipWithError("it needs Philly's log");
        return;
    }
    Scenario scenario = test::scenarioOf("network = 'optical-pod'\n" + settings);
    scenario.settings.set("workload", log->string());
    const RunSetupPtr setup = test::setupOf(scenario);
    while (state.KeepRunning())
        state.counters["run_s"] = batchSeconds(setup);

    Timeline timeline(setup);
    timeline.extendToEnd();
    const History& history = timeline.history();
    Random random(1, "seeks");
    double slowest = 0;
    for (int seek = 0; seek < 100; ++seek) {
        const int step = random.between(0, static_cast<int>(history.steps().size()));
        slowest = std::max(slowest, cpuSeconds([&] {
                               timeline.seek(history.after(step));
                               benchmark::DoNotOptimize(timeline.snapshot());
                           }));
    }
    state.counters["slowest_seek_ms"] = 1000 * slowest;
}

void phillyOnPod(benchmark::State& state) {
    measurePhillyOnPod(state, "");
}
TOROSCOPE_BENCHMARK(phillyOnPod);

void phillyOnBusyPod(benchmark::State& state) {
    measurePhillyOnPod(state, "load = 0.9");
}
TOROSCOPE_BENCHMARK(phillyOnBusyPod);

} // namespace
} // namespace toroscope::bench
