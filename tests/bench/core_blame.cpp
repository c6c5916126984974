#include "core/engine/timeline.h"
#include "core/report/blame_report.h"
#include "tests/bench/core_measure.h"

namespace toroscope::bench {
namespace {

/// From a finished history to the patterns, against a batch run.
void measureBlame(benchmark::State& state, const RunSetupPtr& setup) {
    Timeline timeline(setup);
    timeline.extendToEnd();
    const double run = batchSeconds(setup);
    while (state.KeepRunning()) {
        const double seconds = cpuSeconds([&] {
            benchmark::DoNotOptimize(
                reportOn(std::make_shared<const Blame>(blameRun(timeline.history()))));
        });
        state.counters["times_the_run"] = seconds / run;
    }
}

void blameWholeRun(benchmark::State& state) {
    measureBlame(state, standardRun(state));
}
TOROSCOPE_BENCHMARK(blameWholeRun);

void blameAfterACut(benchmark::State& state) {
    measureBlame(state, standardRun(state, "event = [{at = 27340000, action = 'fail-link', "
                                           "target = 'x:0,0:2-4'}]"));
}
TOROSCOPE_BENCHMARK(blameAfterACut);

void blameOnTorus(benchmark::State& state) {
    measureBlame(state, standardRun(state, "network = 'torus'"));
}
TOROSCOPE_BENCHMARK(blameOnTorus);

} // namespace
} // namespace toroscope::bench
