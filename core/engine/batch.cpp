#include "core/engine/batch.h"

#include "core/engine/simulation.h"

#include <fmt/core.h>

namespace toroscope {

RunResult runToEnd(const RunSetupPtr& setup, Keep keep) {
    RunResult result;
    Simulation simulation(setup);
    WaitCollector waits(*setup->workload, setup->start() + setup->warmUp);
    std::vector<bool> tookEffect(setup->events.size());
    while (auto step = simulation.step()) {
        waits.add(*step);
        if (step->event >= 0 && step->kind != StepKind::Ignore) tookEffect[step->event] = true;
        if (keep == Keep::Steps) result.steps.append(std::move(*step));
    }
    result.summary = simulation.summaryAt(simulation.now());
    result.summary.p95Wait = waits.percentile95();
    for (std::size_t index = 0; index < tookEffect.size(); ++index) {
        if (tookEffect[index]) continue;
        const TimedEvent& event = setup->events[index];
        const bool onParts = actsOnParts(event.action);
        result.warnings.push_back(fmt::format(
            "the event for {}{} at {} s had no effect", onParts ? "" : "job ",
            onParts ? event.target : (*setup->workload)[event.job].name, exactSeconds(event.at)));
    }
    return result;
}

} // namespace toroscope
