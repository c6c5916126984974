#include "tests/bench/window_rig.h"
#include "tests/support/temp_folder.h"
#include "ui/model/workspace.h"
#include "ui/views/cluster/cluster_view.h"

#include <QApplication>
#include <QKeyEvent>
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <string>

// Clusters of 10,000 nodes. The target is 15 frames a second in software rendering.

namespace toroscope::bench {
namespace {

std::string tenLargeTori() {
    std::string text = "- topology: tori\n  torus3d:\n    toruses:\n";
    for (int torus = 0; torus < 10; ++torus) {
        text += fmt::format("      - name: t{0}\n        dims: {{x: 16, y: 8, z: 8}}\n"
                            "        nodes: t{0}n[1-1024]\n        placements:\n",
                            torus);
        for (const int side : {1, 2, 4, 8})
            text += fmt::format("          - dims: {{x: {0}, y: {0}, z: {0}}}\n", side);
    }
    return text;
}

/// With no `cluster`, it is of tori. Each frame is answered with a step of the camera, or the run
/// plays fast enough for the machine to change at every frame.
void watchingCluster(benchmark::State& state, const std::string& cluster, bool plays) {
    const test::TempFolder folder;
    WindowRig rig((cluster.empty() ? "topology-file = '" +
                                         folder.write("tori.yaml", tenLargeTori()).string() + "'"
                                   : cluster) +
                  "\njobs = 5000\nload = 0.9\n[view]\nat = 60000\n");
    rig.settle();
    auto& view = dynamic_cast<ClusterView&>(*rig.window.findChild<StageView*>("cluster scene"));
    const QObject listener;
    if (plays) {
        rig.workspace().run.send(command::SetSpeed{6000.0});
        rig.workspace().run.send(command::Play{});
    } else {
        auto nudge = [&view, step = 0]() mutable {
            const Qt::Key key = step++ % 8 < 4 ? Qt::Key_Left : Qt::Key_Right;
            QApplication::postEvent(&view, new QKeyEvent(QEvent::KeyPress, key, {}));
        };
        nudge();
        QObject::connect(&view, &StageView::frameDrawn, &listener, nudge);
    }
    rig.watch(state);
}

void watchedOneTime(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->Unit(benchmark::kSecond);
}

const std::string kManyRacks = "cluster = 'racks:556x18'";

BENCHMARK_CAPTURE(watchingCluster, racks, kManyRacks, true)->Apply(watchedOneTime);
BENCHMARK_CAPTURE(watchingCluster, slotted, kManyRacks + "\nslots = 8", true)
    ->Apply(watchedOneTime);
BENCHMARK_CAPTURE(watchingCluster, fatTree, "cluster = 'fat-tree:10,3'", false)
    ->Apply(watchedOneTime);
BENCHMARK_CAPTURE(watchingCluster, tori, "", false)->Apply(watchedOneTime);

} // namespace
} // namespace toroscope::bench
