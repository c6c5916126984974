#include "core/engine/pod/switch_settings.h"

#include <algorithm>
#include <iterator>

namespace toroscope::pod {

std::vector<Circuit> circuitsOf(int ocs, std::span<const RunningJob> running) {
    std::vector<Circuit> circuits;
    for (const RunningJob& job : running) {
        if (job.placement->unitCount < kChipsInCube) continue;
        const Slice slice = Slice::of(*job.placement);
        for (int index = 0; index < std::ssize(slice.cubes); ++index)
            circuits.push_back({ocs, slice.cubes[index],
                                slice.cubes[slice.nextAlong(axisOfSwitch(ocs), index)], job.job});
    }
    std::ranges::sort(circuits, {}, &Circuit::plusCube);
    return circuits;
}

std::vector<Circuit> lostCircuits(const PodMachine& machine, const PartSet& down,
                                  std::span<const RunningJob> running) {
    std::vector<Circuit> lost;
    for (int ocs = 0; ocs < kSwitches; ++ocs)
        if (down.contains(machine.partOfSwitch(ocs)))
            std::ranges::copy(circuitsOf(ocs, running), std::back_inserter(lost));
    return lost;
}

} // namespace toroscope::pod
