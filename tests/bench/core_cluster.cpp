#include "core/base/random.h"
#include "core/engine/timeline.h"
#include "tests/bench/core_measure.h"
#include "tests/support/scenario_text.h"
#include "tests/support/temp_folder.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope::bench {
namespace {

/// 100,000 synthetic jobs under EASY.
void measureCluster(benchmark::State& state, const std::string& machine) {
    const RunSetupPtr setup = test::setupOf(machine + "\njobs = 100000\nload = 0.7");
    while (state.KeepRunning())
        state.counters["run_s"] = batchSeconds(setup);
    Timeline timeline(setup);
    timeline.extendToEnd();
    const History& history = timeline.history();
    Random random(1, "seeks");
    double worst = 0;
    for (int seek = 0; seek < 50; ++seek)
        worst = std::max(worst, cpuSeconds([&] {
                             timeline.seek(history.after(random.next() % history.steps().size()));
                             benchmark::DoNotOptimize(timeline.snapshot());
                         }));
    state.counters["worst_seek_ms"] = 1000 * worst;
}

void measureTopology(benchmark::State& state, const std::string& text) {
    const test::TempFolder folder;
    measureCluster(state,
                   fmt::format("topology-file = '{}'", folder.write("topology", text).string()));
}

void slurmOnRacks(benchmark::State& state) {
    measureCluster(state, "cluster = 'racks:278x18'");
}
TOROSCOPE_BENCHMARK(slurmOnRacks);

void slurmOnTree(benchmark::State& state) {
    std::string text = "SwitchName=top Switches=spine[0-19]\n";
    for (int spine = 0; spine < 20; ++spine)
        text += fmt::format("SwitchName=spine{0} Switches=leaf{0}-[0-19]\n", spine);
    for (int leaf = 0; leaf < 400; ++leaf)
        text += fmt::format("SwitchName=leaf{}-{} Nodes=n{}-[1-25]\n", leaf / 20, leaf % 20, leaf);
    measureTopology(state, text);
}
TOROSCOPE_BENCHMARK(slurmOnTree);

void slurmOnTori(benchmark::State& state) {
    std::string text = "- topology: t\n  torus3d:\n    toruses:\n";
    for (int torus = 0; torus < 10; ++torus) {
        text += fmt::format("    - name: t{0}\n      dims: {{x: 16, y: 8, z: 8}}\n"
                            "      nodes: t{0}n[1-1024]\n      placements:\n",
                            torus);
        for (int power = 0; power <= 10; ++power)
            text += fmt::format("      - dims: {{x: {}, y: {}, z: {}}}\n", 1 << (power + 2) / 3,
                                1 << (power + 1) / 3, 1 << power / 3);
    }
    measureTopology(state, text);
}
TOROSCOPE_BENCHMARK(slurmOnTori);

} // namespace
} // namespace toroscope::bench
