#pragma once

#include "core/machine/pod/pod_machine.h"
#include "core/policy/allocate/occupancy.h"

#include <span>

// How a pod's switches are set. Nothing stores that: it follows from the running jobs.

namespace toroscope::pod {

/// A path of light through one switch, from the + port of one cube to the − port of another, or of
/// the same one.
struct Circuit {
    int ocs = 0;
    int plusCube = 0;
    int minusCube = 0;
    JobId job{};

    OpticalLink plusLink() const { return {plusCube, ocs, true}; }
    OpticalLink minusLink() const { return {minusCube, ocs, false}; }
};

/// Those of one switch, by + port. The 16 switches of a dimension are always set alike.
std::vector<Circuit> circuitsOf(int ocs, std::span<const RunningJob> running);
/// Those that the jobs must do without, since their switches are down.
std::vector<Circuit> lostCircuits(const PodMachine& machine, const PartSet& down,
                                  std::span<const RunningJob> running);

} // namespace toroscope::pod
