#pragma once

#include "ui/shell/window/main_window.h"

#include <chrono>

namespace benchmark {
class State;
}

namespace toroscope {
class MachineView;
}

namespace toroscope::bench {

/// The real window at 1366×768, with a scenario open.
class WindowRig {
public:
    explicit WindowRig(const std::string& toml);

    Workspace& workspace() { return window.workspace(); }
    MachineView& scene() const;
    void waitUntil(const std::function<bool()>& done);
    void settle();
    /// Lets the window run, and reports its frames a second and the longest that an input waited.
    /// It stops early if `until` comes true.
    void watch(benchmark::State& state, const std::function<bool()>& until = {});

    MainWindow window;
    int frames = 0;
};

} // namespace toroscope::bench
