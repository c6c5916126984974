#include "tests/bench/window_rig.h"
#include "tests/support/paths.h"

#include <QAction>
#include <benchmark/benchmark.h>

namespace toroscope::bench {
namespace {

/// Fast enough for the pod to change at every frame.
void watchPodPlay(benchmark::State& state, const std::string& settings, const char* level) {
    WindowRig rig("network = 'optical-pod'\n" + settings);
    rig.settle();
    rig.window.findChild<QAction*>(level)->trigger();
    rig.window.picture();
    rig.workspace().run.send(command::SetSpeed{100'000});
    rig.workspace().run.send(command::Play{});
    rig.watch(state);
}

void playingPod(benchmark::State& state, int cubes, const char* level) {
    watchPodPlay(state,
                 "cubes = " + std::to_string(cubes) +
                     "\njobs = 3000\nmean-run = 14400\nload = 0.95\navailability = 0.999\n"
                     "repair-hours = 6\n[view]\nat = 200000\n",
                 level);
}

void playingPhillyOnPod(benchmark::State& state) {
    const auto log = test::realLog("gpu/philly-jobs.csv.gz");
    if (!log) return state.SkipWithError("it needs Philly's log");
    watchPodPlay(state, "workload = '" + log->string() + "'\n[view]\nat = 6000000\n", "level jobs");
}

void podWatchedOnce(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(playingPod, racks, 64, "level jobs")->Apply(podWatchedOnce);
BENCHMARK_CAPTURE(playingPod, racksOf144, 144, "level jobs")->Apply(podWatchedOnce);
BENCHMARK_CAPTURE(playingPod, torus, 64, "level job")->Apply(podWatchedOnce);
BENCHMARK(playingPhillyOnPod)->Apply(podWatchedOnce);

} // namespace
} // namespace toroscope::bench
