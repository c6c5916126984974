#include "core/scenario/prepare.h"
#include "core/studies/experiment/runner.h"
#include "tests/bench/core_measure.h"
#include "tests/support/paths.h"

#include <chrono>

namespace toroscope::bench {
namespace {

/// 10 loads on 3 networks, each a whole run of the SDSC log, or of as many synthetic jobs.
sweep::Experiment thirtyPoints(benchmark::State& state) {
    sweep::Experiment experiment{
        .variations = {sweep::varySetting("network", "torus,multi-torus,crossbar"),
                       sweep::varySetting("load", "0.1..1:0.1")}};
    const auto log = test::realLog(test::kSdscLog);
    state.SetLabel(log ? "SDSC" : "synthetic");
    if (log) experiment.base.settings.set("workload", log->string());
    experiment.base.settings.set(log ? "scale" : "jobs", log ? "4" : "54034");
    return experiment;
}

/// By the wall clock, with the reading of the log.
double sweepSeconds(const sweep::Experiment& experiment, int threads) {
    const auto start = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(sweep::runSweep(sweep::Plan(experiment), {.threads = threads}));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void sweepOnTwoCores(benchmark::State& state) {
    const sweep::Experiment experiment = thirtyPoints(state);
    const double one = sweepSeconds(experiment, 1);
    double two = 0;
    while (state.KeepRunning())
        two = sweepSeconds(experiment, 2);
    state.counters["one_core_s"] = one;
    state.counters["two_cores_s"] = two;
    state.counters["times_faster"] = one / two;
}
TOROSCOPE_BENCHMARK(sweepOnTwoCores);

/// Short runs, where parsing the log for each would be nearly all of the work.
void sweepParsesOnce(benchmark::State& state) {
    sweep::Experiment experiment = thirtyPoints(state);
    experiment.base.settings.set("jobs", "100");
    const double apart = cpuSeconds([&] {
        for (std::size_t point = 0; point < experiment.pointCount(); ++point) {
            LogCache logs;
            benchmark::DoNotOptimize(
                batchSeconds(prepareRun(experiment.scenarioAt(point), logs).setup));
        }
    });
    double together = 0;
    while (state.KeepRunning())
        together = sweepSeconds(experiment, 1);
    state.counters["separate_runs_s"] = apart;
    state.counters["sweep_s"] = together;
}
TOROSCOPE_BENCHMARK(sweepParsesOnce);

} // namespace
} // namespace toroscope::bench
