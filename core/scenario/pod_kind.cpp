#include "core/engine/pod/pod_traffic.h"
#include "core/machine/pod/pod_machine.h"
#include "core/policy/allocate/pod/allocators.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/prepare_replay.h"
#include "core/scenario/replay_dims.h"
#include "core/scenario/scenario.h"

namespace toroscope {
namespace {

constexpr std::array kPodNetworks{
    NetworkEntry{"optical-pod", "Cubes of 64 chips, which optical switches join into tori",
                 "cubes twist failure-rate", true}};

constexpr std::array kPodAllocators{
    AllocatorEntry{"any-cubes", "Any whole cubes; a small slice goes in the fullest cube",
                   &makeAnyCubes, &inNodes},
    AllocatorEntry{"fixed", "Only aligned tiles of cubes, as if the pod had no switches",
                   &makeFixedTiles, &inNodes},
};

MachinePtr makePodMachine(const Scenario& scenario) {
    if (isReplay(scenario))
        throw InputError(scenario.settings.originOf("allocator"),
                         "a log cannot be replayed as logged on an optical pod, since it does not "
                         "record the switches; use any-cubes, or network flat");
    return std::make_shared<PodMachine>(podKind(), static_cast<int>(*scenario.integer("cubes")),
                                        scenario.text("twist") == "true");
}

std::unique_ptr<Traffic> makePodTraffic(const Machine& /*machine*/,
                                        const Communication& /*model*/) {
    return std::make_unique<PodTraffic>();
}

} // namespace

const MachineKind& podKind() {
    static constexpr MachineKind kRow{
        .name = "pod",
        .noun = "an optical pod",
        .networks = kPodNetworks,
        .make = &makePodMachine,
        .dimsToHold = [](const LoggedNodes& nodes) { return Dims{nodes.count}; },
        .allocators = kPodAllocators,
        .makeAnyFit = &makeAnyCubes,
        .makeTraffic = &makePodTraffic};
    return kRow;
}

} // namespace toroscope
