#include "tests/bench/window_rig.h"
#include "tests/support/paths.h"

#include <benchmark/benchmark.h>

namespace toroscope::bench {
namespace {

/// The longest that an input waits while the Blame panel works out the standard run and lists it.
void whileBlaming(benchmark::State& state) {
    const auto log = test::realLog(test::kSdscLog);
    if (!log) {
        state.SkipWithError("the SDSC log is absent");
        return;
    }
    WindowRig rig("workload = '" + log->string() + "'\nscale = 4\nload = 1\n[view]\nat = 2e7");
    rig.settle();
    bool asked = false;
    rig.watch(state, [&] {
        if (!asked) emit rig.workspace().panelWanted(Workspace::Panel::Blame);
        asked = true;
        return false;
    });
}
BENCHMARK(whileBlaming)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace toroscope::bench
