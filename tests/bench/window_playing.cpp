#include "tests/bench/window_rig.h"
#include "tests/support/paths.h"
#include "ui/panels/job_table.h"
#include "ui/views/machine/machine_view.h"

#include <QAction>
#include <QComboBox>
#include <QCoreApplication>
#include <QHeaderView>
#include <QMouseEvent>
#include <QTableView>
#include <benchmark/benchmark.h>

namespace toroscope::bench {
namespace {

constexpr auto kBusyMachine = "jobs = 4000\nload = 1\n[view]\nat = 200000";
/// The machine is drawn only when it has changed, which at this speed is at nearly every frame.
constexpr double kBriskSpeed = 8 * 3600;

void playing(benchmark::State& state, const char* command) {
    WindowRig rig(kBusyMachine);
    if (command != nullptr) rig.window.findChild<QAction*>(command)->trigger();
    rig.settle();
    rig.workspace().run.send(command::SetSpeed{kBriskSpeed});
    rig.workspace().run.send(command::Play{});
    rig.watch(state);
}
BENCHMARK_CAPTURE(playing, plain, nullptr)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(playing, layers, "level layers")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(playing, freeSpace, "free space")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(playing, weakSpots, "weak spots")->Iterations(1)->Unit(benchmark::kSecond);

/// To and fro between the jobs and another level.
void changingLevel(benchmark::State& state, const char* command) {
    WindowRig rig(kBusyMachine);
    rig.settle();
    bool there = false;
    rig.watch(state, [&] {
        if (rig.scene().isGliding()) return false;
        there = !there;
        rig.window.findChild<QAction*>(there ? command : "level jobs")->trigger();
        return false;
    });
}
BENCHMARK_CAPTURE(changingLevel, layers, "level layers")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(changingLevel, freeSpace, "free space")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(changingLevel, job, "level job")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(changingLevel, line, "level line")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(changingLevel, unit, "level unit")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(changingLevel, unfoldMachine, "unfold")->Iterations(1)->Unit(benchmark::kSecond);

/// From a click on a job to the picture that shows it selected.
void clickToSelection(benchmark::State& state) {
    WindowRig rig(kBusyMachine);
    MachineView& view = rig.scene();
    for ([[maybe_unused]] const auto each : state) {
        state.PauseTiming();
        rig.workspace().selection.clear();
        rig.settle();
        view.settle();
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
        const QPointF point = view.screenPositionOf(
            rig.workspace().run.shown()->running.back().placement->units().back());
        const int before = rig.frames;
        state.ResumeTiming();
        for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
            QMouseEvent click(type, point, view.mapToGlobal(point), Qt::LeftButton, {}, {});
            QCoreApplication::sendEvent(&view, &click);
        }
        rig.waitUntil([&] { return rig.frames > before; });
    }
}
BENCHMARK(clickToSelection)->UseRealTime()->Iterations(10)->Unit(benchmark::kMillisecond);

void playingSideBySide(benchmark::State& state) {
    WindowRig rig(std::string(kBusyMachine) +
                  "\nbeside = 'torus'\n[[branch]]\nname = 'torus'\nnetwork = 'torus'");
    rig.settle();
    rig.workspace().run.send(command::SetSpeed{kBriskSpeed});
    rig.workspace().run.send(command::Play{});
    rig.watch(state);
}
BENCHMARK(playingSideBySide)->Iterations(1)->Unit(benchmark::kSecond);

/// Every job is listed, and sorted by a column that changes as they run.
void flatOutWith300000Rows(benchmark::State& state) {
    WindowRig rig("network = 'torus'\njobs = 300000\nload = 1");
    const auto* jobs = rig.window.findChild<JobTable*>();
    jobs->findChild<QComboBox*>()->setCurrentIndex(static_cast<int>(series::JobFilter::All));
    jobs->findChild<QTableView*>()->horizontalHeader()->setSortIndicator(
        static_cast<int>(series::JobField::Wait), Qt::DescendingOrder);
    rig.workspace().run.send(command::SetSpeed{kFlatOut});
    rig.watch(state, [&] { return rig.workspace().run.isPaused(); });
}
BENCHMARK(flatOutWith300000Rows)->Iterations(1)->Unit(benchmark::kSecond);

/// From a click that cuts a held link, halfway through the log, to the picture that shows it.
void clickToPicture(benchmark::State& state) {
    const auto log = test::realLog(test::kSdscLog);
    if (!log) {
        state.SkipWithError("the SDSC log is absent");
        return;
    }
    WindowRig rig("workload = '" + log->string() + "'\nscale = 4\nload = 1\n[view]\nat = 2e7");
    const RunModel& run = rig.workspace().run;
    for ([[maybe_unused]] const auto each : state) {
        state.PauseTiming();
        rig.settle();
        const auto widest = std::ranges::max(run.shown()->running, {}, [](const RunningJob& job) {
            return job.placement->linkCount();
        });
        const PartId link = widest.placement->links().front();
        bool drawn = false;
        const QObject listener;
        QObject::connect(&rig.scene(), &MachineView::frameDrawn, &listener,
                         [&] { drawn |= run.shown()->down.contains(link); });
        state.ResumeTiming();
        rig.workspace().interventions.toggle(link);
        rig.waitUntil([&] { return drawn; });
    }
}
BENCHMARK(clickToPicture)->UseRealTime()->Iterations(5)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace toroscope::bench
