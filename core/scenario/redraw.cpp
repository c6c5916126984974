#include "core/scenario/redraw.h"

#include "core/base/random.h"
#include "core/engine/batch.h"
#include "core/scenario/prepare.h"
#include "core/workload/log_cache.h"

#include <algorithm>
#include <memory>
#include <string>

namespace toroscope {

bool seedMatters(const Scenario& scenario) {
    const double tori = *scenario.number("torus-fraction");
    return scenario.text("workload") == kSyntheticWorkload ||
           (scenario.applies("torus-fraction") && tori > 0 && tori < 1) ||
           scenario.number("failure-rate") > 0 || scenario.number("unit-failure-rate") > 0 ||
           scenario.number("availability").value_or(1) < 1 || scenario.settings.isSet("faults") ||
           scenario.text("allocator") == "random" || scenario.applies("allocator-command") ||
           scenario.applies("scheduler-command");
}

Scenario asInRepeat(Scenario scenario, Variation variation, int number, Time from) {
    if (variation == Variation::None) return scenario;
    if (variation == Variation::Redrawn) {
        Random seeds = Random(*scenario.integer("seed"), "repeat").forItem(number);
        scenario.settings.set("seed", std::to_string(seeds.between(1, 1'000'000'000)));
        from = {};
    }
    scenario.settings.set("repeat", std::to_string(number));
    scenario.settings.set("repeat-from", exactSeconds(from));
    return scenario;
}

RepeatPlan withFreshDraws(RepeatPlan plan, std::vector<Scenario> sides,
                          const std::stop_token& stop) {
    const auto hasEvents = [](const Scenario& side) { return !side.events.empty(); };
    if (plan.isExact || std::ranges::any_of(sides, hasEvents) ||
        std::ranges::none_of(sides, seedMatters))
        return plan;

    // The logs and the wiring tables are made once.
    struct Shared {
        std::vector<Scenario> sides;
        LogCache logs;
        std::vector<MachinePtr> machines;
    };
    const auto shared = std::make_shared<Shared>(Shared{std::move(sides), {}, plan.machines});
    for (const Scenario& side : shared->sides)
        if (const auto log = side.logPath()) shared->logs.load(*log, stop, side.text("columns"));
    const Yardstick yardstick = plan.startOf(1).yardstick;
    plan.variation = Variation::Redrawn;
    plan.startOf = [=](int number) {
        const auto stateOf = [=](std::size_t side) {
            LogCache logs = shared->logs;
            const Scenario drawn = asInRepeat(shared->sides[side], Variation::Redrawn, number, {});
            Simulation state(prepareRun(drawn, logs, stop, shared->machines).setup);
            runUpTo(state, yardstick.from, stop);
            return state;
        };
        return RepeatStart{yardstick, stateOf};
    };
    return plan;
}

} // namespace toroscope
