#include "core/teaching/lesson/lesson_file.h"
#include "tests/bench/window_rig.h"
#include "ui/features/lesson/lesson_menu.h"

#include <benchmark/benchmark.h>

namespace toroscope::bench {
namespace {

/// From asking for each step of each lesson to its text and its finished picture.
void lessonStepOpens(benchmark::State& state) {
    constexpr double kBudgetMs = 500;
    WindowRig rig("jobs = 10\n[view]\nat = 0");
    LessonPlayer& player = rig.window.findChild<LessonMenu*>()->player();
    std::vector<double> times;
    for ([[maybe_unused]] const auto each : state) {
        for (const Lesson& lesson : builtInLessons()) {
            const auto shared = std::make_shared<const Lesson>(lesson);
            for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
                const auto start = std::chrono::steady_clock::now();
                player.start(shared, step);
                rig.settle();
                rig.window.picture();
                const std::chrono::duration<double, std::milli> taken =
                    std::chrono::steady_clock::now() - start;
                if (times.empty() || taken.count() > std::ranges::max(times))
                    state.SetLabel("slowest: " + lesson.id + '/' + lesson.steps[step].id);
                times.push_back(taken.count());
            }
        }
    }
    std::ranges::sort(times);
    state.counters["median_ms"] = times[times.size() / 2];
    state.counters["slowest_ms"] = times.back();
    state.counters["steps_over_half_a_second"] = static_cast<double>(
        std::ranges::count_if(times, [](double time) { return time > kBudgetMs; }));
}
BENCHMARK(lessonStepOpens)->UseRealTime()->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace toroscope::bench
