#include "core/engine/grid/grid_traffic.h"
#include "core/machine/grid/grid_machine.h"
#include "core/policy/allocate/grid/allocators.h"
#include "core/policy/allocate/grid/paging.h"
#include "core/policy/allocate/registry.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/prepare_steps.h"
#include "core/scenario/replay_dims.h"
#include "core/workload/shapes.h"

namespace toroscope {
namespace {

constexpr std::array kGridNetworks{
    NetworkEntry{"grid-mesh", "A mesh of any number of dimensions, with shared links",
                 "page-size pattern failure-rate"},
    NetworkEntry{"grid-torus", "A torus of any number of dimensions, with shared links",
                 "page-size pattern failure-rate wrap"},
};

Sizing inPages(const AllocatorContext& context) {
    return {.multiple = nodesInPage(context.machine->dims(), context.pageSize)};
}

constexpr std::array kGridAllocators{
    AllocatorEntry{"paging", "The first pages of the free page list", &makePaging, &inPages},
    AllocatorEntry{"mbs", "Multiple buddy: power-of-two cubes, split and merged as needed",
                   &makeMultipleBuddy, &inNodes},
    AllocatorEntry{"random", "Any free nodes, drawn at random", &makeRandomNodes, &inNodes},
    AllocatorEntry{"nearest", "The free nodes closest to the best centre", &makeNearest, &inNodes},
    AllocatorEntry{"first-fit", "The first free contiguous box", &makeFirstBox},
};

MachinePtr makeGridMachine(const Scenario& scenario) {
    return std::make_shared<GridMachine>(gridKind(), gridOfScenario(scenario));
}

Dims gridDimsFor(const LoggedNodes& nodes) {
    constexpr int kSide = 64;
    nodes.requireAtMost(kSide * kSide * kSide);
    return Shapes({kSide, kSide, kSide}, ShapeBias::Cubic).forSize(nodes.count);
}

std::unique_ptr<Traffic> makeGridTraffic(const Machine& machine, const Communication& model) {
    return std::make_unique<GridTraffic>(machine, model);
}

} // namespace

const MachineKind& gridKind() {
    static constexpr MachineKind kRow{.name = "grid",
                                      .noun = "a grid",
                                      .networks = kGridNetworks,
                                      .make = &makeGridMachine,
                                      .dimsToHold = &gridDimsFor,
                                      .allocators = kGridAllocators,
                                      .makeAnyFit = &makeAnyUnits,
                                      .makeTraffic = &makeGridTraffic};
    return kRow;
}

} // namespace toroscope
