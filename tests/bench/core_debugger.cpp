#include "core/analysis/explain/decision.h"
#include "core/analysis/explain/waiting.h"
#include "core/analysis/whatif/impact.h"
#include "tests/bench/core_measure.h"
#include "tests/support/machines.h"
#include "tests/support/run_builder.h"

#include <algorithm>
#include <numeric>

namespace toroscope::bench {
namespace {

Timeline wholeTimeline(const RunSetupPtr& setup) {
    Timeline timeline(setup);
    timeline.extendToEnd();
    return timeline;
}

/// Reports the mean and the worst of `secondsAt` over random steps of the history.
void sampleSteps(benchmark::State& state, const History& history, int samples,
                 const std::function<std::optional<double>(std::size_t)>& secondsAt) {
    Random random(1, "samples");
    std::vector<double> seconds;
    while (state.KeepRunning())
        while (std::ssize(seconds) < samples)
            if (const auto taken = secondsAt(random.next() % history.steps().size()))
                seconds.push_back(*taken);
    state.counters["mean_ms"] = 1000 * std::reduce(seconds.begin(), seconds.end()) / samples;
    state.counters["worst_ms"] = 1000 * std::ranges::max(seconds);
}

void measureSeeks(benchmark::State& state, const RunSetupPtr& setup) {
    const double before = heapMegabytes();
    Timeline timeline = wholeTimeline(setup);
    state.counters["history_MB"] = heapMegabytes() - before;
    sampleSteps(state, timeline.history(), 300, [&](std::size_t step) {
        return cpuSeconds([&] {
            timeline.seek(timeline.history().after(step));
            benchmark::DoNotOptimize(timeline.snapshot());
        });
    });
}

void seekOnMultiTorus(benchmark::State& state) {
    measureSeeks(state, standardRun(state));
}
TOROSCOPE_BENCHMARK(seekOnMultiTorus);

void seekOnTorus(benchmark::State& state) {
    measureSeeks(state, standardRun(state, "network = 'torus'"));
}
TOROSCOPE_BENCHMARK(seekOnTorus);

void seekInFiveTimesTheJobs(benchmark::State& state) {
    const RunSetupPtr once = standardRun(state);
    measureSeeks(state, withJobs(*once, once->workload->arriving, 5));
}
TOROSCOPE_BENCHMARK(seekInFiveTimesTheJobs);

void historyAgainstBatch(benchmark::State& state) {
    const double batch = batchSeconds(standardRun(state));
    const RunSetupPtr setup = standardRun(state);
    double seconds = 0;
    while (state.KeepRunning())
        seconds = cpuSeconds([&] { wholeTimeline(setup); });
    state.counters["baseline_s"] = batch;
    state.counters["times_baseline"] = seconds / batch;
}
TOROSCOPE_BENCHMARK(historyAgainstBatch);

void explainDecision(benchmark::State& state) {
    const History history = wholeTimeline(standardRun(state)).history();
    sampleSteps(state, history, 300, [&](std::size_t step) -> std::optional<double> {
        if (history.steps()[step].kind != StepKind::Start) return std::nullopt;
        return cpuSeconds([&] { benchmark::DoNotOptimize(explainStart(history, step)); });
    });
}
TOROSCOPE_BENCHMARK(explainDecision);

// No shape has more candidates than 5×4×3, and on an empty machine every one must be wired.
void explainLargestDecision(benchmark::State& state) {
    test::RunBuilder run(test::machineFor(test::Network::MultiTorus, {8, 8, 8}));
    run.add(0, 1, test::torusOf({5, 4, 3}));
    const History history = wholeTimeline(run.setup()).history();
    std::size_t candidates = 0;
    while (state.KeepRunning())
        candidates = explainStart(history, 1).weighing.trace.candidates.size();
    state.counters["candidates"] = static_cast<double>(candidates);
}
TOROSCOPE_BENCHMARK(explainLargestDecision);

void measureWaits(benchmark::State& state, const std::string& settings) {
    const History history = wholeTimeline(standardRun(state, settings)).history();
    sampleSteps(state, history, 100, [&](std::size_t step) -> std::optional<double> {
        Simulation then = history.stateAfter(step);
        then.settle();
        const auto queue = then.queue().inOrder();
        if (queue.empty()) return std::nullopt;
        const JobId job = queue[step % queue.size()].job;
        return cpuSeconds([&] { benchmark::DoNotOptimize(explainWait(then, job)); });
    });
}

void explainWaiting(benchmark::State& state) {
    measureWaits(state, "");
}
TOROSCOPE_BENCHMARK(explainWaiting);

void explainWaitingOnTorus(benchmark::State& state) {
    measureWaits(state, "network = 'torus'");
}
TOROSCOPE_BENCHMARK(explainWaitingOnTorus);

void explainWaitingUnderFcfs(benchmark::State& state) {
    measureWaits(state, "network = 'torus'\nscheduler = 'fcfs'");
}
TOROSCOPE_BENCHMARK(explainWaitingUnderFcfs);

void heatMap(benchmark::State& state) {
    Timeline timeline = wholeTimeline(standardRun(state));
    sampleSteps(state, timeline.history(), 30, [&](std::size_t step) {
        timeline.seek(timeline.history().after(step));
        const auto snapshot = std::make_shared<const Snapshot>(timeline.snapshot());
        return cpuSeconds([&] { benchmark::DoNotOptimize(ImpactGauge(snapshot).weakSpots()); });
    });
}
TOROSCOPE_BENCHMARK(heatMap);

} // namespace
} // namespace toroscope::bench
