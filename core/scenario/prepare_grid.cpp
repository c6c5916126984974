#include "core/scenario/prepare_grid.h"

#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/scenario/values.h"

#include <fmt/core.h>

namespace toroscope {

Grid gridOfScenario(const Scenario& scenario) {
    const Dims dims = sidesFrom("dims", scenario.text("dims"));
    const bool torus = scenario.choice<Network>("network") == Network::GridTorus;
    const AxisSet wrapping = torus ? axesFrom("wrap", scenario.text("wrap")) : 0;
    Grid grid = blaming(scenario.settings.originOf("dims"), [&] { return Grid(dims, wrapping); });
    if (wrapping != kEveryAxis && wrapping >> grid.axes() != 0)
        throw InputError(scenario.settings.originOf("wrap"),
                         fmt::format("wrap {} names the axis {}, but the last axis of {} is {}",
                                     inQuotes(scenario.text("wrap")),
                                     axisName(static_cast<int>(std::bit_width(wrapping)) - 1),
                                     dimsText(dims), axisName(grid.axes() - 1)));
    return grid;
}

Communication communicationOf(const Scenario& scenario) {
    const Communication model{.pattern = scenario.choice<Pattern>("pattern"),
                              .messages = static_cast<int>(*scenario.integer("messages")),
                              .flits = static_cast<int>(*scenario.integer("flits")),
                              .flitTime = *scenario.number("flit-time"),
                              .hopDelay = *scenario.number("hop-delay"),
                              .fraction = scenario.number("comm-fraction")};
    // An estimate multiplies this by up to the number of nodes, and must stay a time.
    constexpr double kLongestPhase = kMaxSeconds / 1e4;
    if (const double seconds = model.flitTime * model.messages * model.flits;
        seconds > kLongestPhase) {
        throw InputError(
            scenario.settings.originOf(scenario.settings.isSet("messages") ? "messages" : "flits"),
            fmt::format("messages × flits × flit-time is {:.3g} s, and the limit is {:g}", seconds,
                        kLongestPhase));
    }
    return model;
}

AllocatorContext allocatorContextOf(const Scenario& scenario,
                                    std::shared_ptr<const Machine> machine) {
    AllocatorContext context{.machine = std::move(machine),
                             .pageSize = static_cast<int>(*scenario.integer("page-size")),
                             .pageOrder = scenario.choice<PageOrder>("page-order"),
                             .seed = static_cast<std::uint64_t>(*scenario.integer("seed"))};
    if (context.machine->network() == Network::Flat) return context;
    const std::string allocator = scenario.text("allocator");
    blaming(scenario.settings.originOf("allocator"),
            [&] { allocatorNamed(allocator, context.machine->network()); });
    blaming(scenario.settings.originOf("page-size"), [&] { sizingFor(allocator, context); });
    return context;
}

} // namespace toroscope
