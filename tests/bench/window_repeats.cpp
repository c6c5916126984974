#include "tests/bench/window_rig.h"
#include "tests/support/paths.h"

#include <QLabel>

#include <benchmark/benchmark.h>

#include <chrono>

namespace toroscope::bench {
namespace {

/// From a cut, halfway through the standard run, to the first interval and then to the last.
void cutToInterval(benchmark::State& state) {
    const auto log = test::realLog(test::kSdscLog);
    if (!log) {
        state.SkipWithError("the SDSC log is absent");
        return;
    }
    WindowRig rig("workload = '" + log->string() +
                  "'\nscale = 4\nload = 1\n[view]\nat = 27340000\npanel = 'compare'");
    rig.settle();
    const QLabel& words = *rig.window.findChild<QLabel*>("comparison effect");
    const auto start = std::chrono::steady_clock::now();
    const auto elapsed = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    rig.workspace().interventions.actOn(Action::FailLink, "x:0,0:2-4");
    double first = 0;
    rig.watch(state, [&] {
        if (first == 0 && words.text().contains("±")) first = elapsed();
        return first > 0 && rig.window.isSettled();
    });
    rig.settle();
    state.counters["first_interval_s"] = first;
    state.counters["all_repeats_s"] = elapsed();
}
BENCHMARK(cutToInterval)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace toroscope::bench
