#pragma once

#include "core/machine/pod/pod_machine.h"
#include "core/scenario/machine_kinds.h"

namespace toroscope::test {

inline MachinePtr podWith(int cubes) {
    return std::make_shared<PodMachine>(podKind(), cubes, false);
}

/// One whose failed switches slow nothing, for references in which a job takes its run time.
inline MachinePtr steadyPodWith(int cubes) {
    static const MachineKind kSteady = [] {
        MachineKind kind = podKind();
        kind.makeTraffic = nullptr;
        return kind;
    }();
    return std::make_shared<PodMachine>(kSteady, cubes, false);
}

} // namespace toroscope::test
