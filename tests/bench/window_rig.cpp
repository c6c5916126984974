#include "tests/bench/window_rig.h"

#include "tests/support/temp_folder.h"
#include "ui/views/machine/machine_view.h"

#include <QApplication>
#include <QTimer>
#include <benchmark/benchmark.h>

#include <ctime>
#include <thread>

namespace toroscope::bench {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

WindowRig::WindowRig(const std::string& toml) {
    const test::TempFolder folder;
    window.show();
    workspace().session.open(folder.write("bench.toml", toml));
    for (const StageView* view : window.findChildren<StageView*>())
        if (!view->objectName().startsWith("other "))
            QObject::connect(view, &StageView::frameDrawn, &window, [this] { ++frames; });
    waitUntil([this] { return !workspace().session.isLoading() && frames > 0; });
    if (!workspace().run.shown()) throw std::runtime_error("the scenario was refused");
}

MachineView& WindowRig::scene() const {
    return *window.findChild<MachineView*>("scene");
}

void WindowRig::waitUntil(const std::function<bool()>& done) {
    QTimer wakeUp;
    wakeUp.start(20ms);
    while (!done())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void WindowRig::settle() {
    waitUntil([this] { return window.isSettled(); });
}

void WindowRig::watch(benchmark::State& state, const std::function<bool()>& until) {
    using Milliseconds = std::chrono::duration<double, std::milli>;
    Milliseconds longestWait{};
    QObject receiver;
    // Stands in for a user: it posts an event every few milliseconds.
    const std::jthread hand([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(5ms)) {
            QMetaObject::invokeMethod(&receiver, [&, sent = Clock::now()] {
                longestWait = std::max<Milliseconds>(longestWait, Clock::now() - sent);
            });
        }
    });
    frames = 0;
    const auto start = Clock::now();
    const std::clock_t processorStart = std::clock();
    for ([[maybe_unused]] const auto each : state)
        waitUntil([&] { return Clock::now() > start + 5s || (until && until()); });
    state.counters["frames_a_second"] = 1000 * frames / Milliseconds(Clock::now() - start).count();
    // Of every thread. It varies less than the frame rate when other programs are running.
    state.counters["cpu_ms_a_frame"] =
        1000.0 * (std::clock() - processorStart) / CLOCKS_PER_SEC / std::max(frames, 1);
    state.counters["longest_input_wait_ms"] = longestWait.count();
}

} // namespace toroscope::bench
