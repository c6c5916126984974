#pragma once

#include "core/lab/design/designer.h"
#include "core/scenario/scenario.h"

namespace toroscope::design {

/// Why the torus cannot be a grid machine; empty if it can.
std::string whyNotSimulated(const Designs& designs);
/// One rail as a grid machine, with a node for each switch, running jobs that communicate.
/// Throws InputError if it cannot be one.
Scenario scenarioOf(const Designs& designs);

} // namespace toroscope::design
