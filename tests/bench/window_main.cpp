#include "tests/bench/window_rig.h"
#include "ui/shell/window/file_menu.h"
#include "ui/views/look/theme.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/scene/open_gl.h"

#include <QApplication>
#include <QProcess>
#include <benchmark/benchmark.h>

namespace toroscope::bench {
namespace {

constexpr auto kChildFlag = "--draw-first-picture";

[[noreturn]] void drawFirstPicture() {
    MainWindow window;
    window.workspace().session.openSample(FileMenu::kFirstSample);
    window.show();
    QObject::connect(window.findChild<MachineView*>("scene"), &MachineView::frameDrawn, [&] {
        if (window.workspace().run.shown()) std::_Exit(0);
    });
    QApplication::exec();
    std::_Exit(1);
}

/// In a new process, so that loading the libraries and compiling the shaders count.
void firstPicture(benchmark::State& state) {
    for ([[maybe_unused]] const auto each : state) {
        if (QProcess::execute(QApplication::applicationFilePath(), {kChildFlag}) != 0)
            state.SkipWithError("no picture was drawn");
    }
}
BENCHMARK(firstPicture)->UseRealTime()->Iterations(3)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace toroscope::bench

int main(int argc, char** argv) {
    using namespace toroscope;
    benchmark::Initialize(&argc, argv);
    prepareOpenGl();
    const QApplication application(argc, argv);
    applyTheme();
    if (argc > 1 && std::string_view(argv[1]) == bench::kChildFlag) bench::drawFirstPicture();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
}
