#include "tests/bench/window_rig.h"
#include "ui/views/grid/grid_view.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <benchmark/benchmark.h>

namespace toroscope::bench {
namespace {

const std::string kFiveDimensions =
    "network = 'grid-mesh'\ndims = '9x9x9x9x9'\nscheduler = 'fcfs'\n"
    "pattern = 'all-to-all'\nsizes = 'decreasing'\njobs = 1000\n"
    "mean-gap = 100\nmean-run = 0\n";
const std::string kScattered = kFiveDimensions + "allocator = 'random'\n";
const std::string kFugakuShaped = "network = 'grid-torus'\ndims = '24x23x24x2x3x2'\n"
                                  "page-order = 'hilbert'\npattern = 'all-to-all'\n"
                                  "comm-fraction = 0.2\njobs = 1000\nload = 0.7\n";
const std::string kSmallGrid = "network = 'grid-torus'\ndims = '3x3x3x3x3'\njobs = 1000\n";
const std::string kPagedCube = "network = 'grid-torus'\ndims = '16x16x16'\npage-size = 2\n"
                               "page-order = 'hilbert'\njobs = 1000\n";
const std::string kUnderWay = "[view]\nat = 6000\n";

using Commands = std::vector<const char*>;

GridView& prepareGrid(WindowRig& rig, const Commands& commands) {
    rig.settle();
    for (const char* command : commands)
        rig.window.findChild<QAction*>(command)->trigger();
    rig.window.picture();
    return *rig.window.findChild<GridView*>("grid scene");
}

/// Each frame is answered with the next step round.
void orbitingGrid(benchmark::State& state, const std::string& toml, const Commands& commands) {
    WindowRig rig(toml + kUnderWay);
    GridView& view = prepareGrid(rig, commands);
    const auto nudge = [&view] {
        QApplication::postEvent(&view, new QKeyEvent(QEvent::KeyPress, Qt::Key_Left, {}));
    };
    const QObject listener;
    QObject::connect(&view, &GridView::frameDrawn, &listener, nudge);
    nudge();
    rig.watch(state);
}

void playingGrid(benchmark::State& state, const std::string& toml, const Commands& commands) {
    WindowRig rig(toml + kUnderWay);
    prepareGrid(rig, commands);
    // Fast enough for the machine to change at every frame.
    rig.workspace().run.send(command::SetSpeed{
        rig.workspace().run.shown()->machine().unitCount() < 1000 ? 24000.0 : 6000.0});
    rig.workspace().run.send(command::Play{});
    rig.watch(state);
}

void changingProjection(benchmark::State& state) {
    WindowRig rig(kFiveDimensions + kUnderWay);
    const GridView& view = prepareGrid(rig, {});
    rig.window.findChild<QAction*>("projection Slice")->trigger();
    rig.watch(state, [&] { return !view.isGliding(); });
}

void watchedOnce(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(orbitingGrid, nested, kFiveDimensions, {})->Apply(watchedOnce);
BENCHMARK_CAPTURE(orbitingGrid, scattered, kScattered, {})->Apply(watchedOnce);
BENCHMARK_CAPTURE(orbitingGrid, linkLoad, kFiveDimensions, {"link load"})->Apply(watchedOnce);
BENCHMARK_CAPTURE(orbitingGrid, slice, kFiveDimensions, {"projection Slice"})->Apply(watchedOnce);
BENCHMARK_CAPTURE(orbitingGrid, rotating, kSmallGrid, {"projection Rotating"})->Apply(watchedOnce);
BENCHMARK_CAPTURE(orbitingGrid, fugaku, kFugakuShaped, {})->Apply(watchedOnce);
BENCHMARK_CAPTURE(playingGrid, nested, kFiveDimensions, {})->Apply(watchedOnce);
BENCHMARK_CAPTURE(playingGrid, linkLoad, kFiveDimensions, {"link load"})->Apply(watchedOnce);
BENCHMARK_CAPTURE(playingGrid, small, kSmallGrid, {})->Apply(watchedOnce);
BENCHMARK_CAPTURE(playingGrid, pages, kPagedCube, {})->Apply(watchedOnce);
BENCHMARK_CAPTURE(playingGrid, fugaku, kFugakuShaped, {})->Apply(watchedOnce);
BENCHMARK(changingProjection)->Apply(watchedOnce);

} // namespace
} // namespace toroscope::bench
