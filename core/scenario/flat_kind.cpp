#include "core/machine/flat/flat_machine.h"
#include "core/policy/allocate/registry.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/replay_dims.h"
#include "core/scenario/values.h"

namespace toroscope {
namespace {

constexpr std::array kFlatNetworks{NetworkEntry{"flat", "No topology: any free units will do"}};

MachinePtr makeFlatMachine(const Scenario& scenario) {
    return blaming(scenario.settings.originOf("dims"), [&] {
        return std::make_shared<FlatMachine>(flatKind(), sidesFrom("dims", scenario.text("dims")));
    });
}

} // namespace

const MachineKind& flatKind() {
    static constexpr MachineKind kRow{
        .name = "flat",
        .networks = kFlatNetworks,
        .make = &makeFlatMachine,
        .dimsToHold = [](const LoggedNodes& nodes) { return Dims{nodes.count}; },
        .makeAnyFit = &makeAnyUnits};
    return kRow;
}

} // namespace toroscope
