#include "core/machine/flat/flat_machine.h"
#include "core/machine/flat/slotted_machine.h"
#include "core/machine/slots.h"
#include "core/policy/allocate/best_fit.h"
#include "core/policy/allocate/registry.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/replay_dims.h"
#include "core/scenario/values.h"

namespace toroscope {
namespace {

constexpr std::array kFlatNetworks{
    NetworkEntry{"flat", "No topology: any free units will do", "slots"}};

MachinePtr makeFlatMachine(const Scenario& scenario) {
    return blaming(scenario.settings.originOf("dims"), [&]() -> MachinePtr {
        auto whole =
            std::make_shared<FlatMachine>(flatKind(), sidesFrom("dims", scenario.text("dims")));
        const int each = static_cast<int>(scenario.integer("slots").value_or(1));
        if (each == 1) return whole;
        return std::make_shared<SlottedMachine>(flatKind(), whole->unitCount(), each);
    });
}

} // namespace

const MachineKind& flatKind() {
    static constexpr MachineKind kRow{
        .name = "flat",
        .networks = kFlatNetworks,
        .make = &makeFlatMachine,
        .dimsToHold = [](const LoggedNodes& nodes) { return Dims{nodes.count}; },
        .makeAnyFit =
            [](const AllocatorContext& context) {
                return hasSlots(*context.machine) ? makeBestFitSlots(context)
                                                  : makeAnyUnits(context);
            }};
    return kRow;
}

} // namespace toroscope
