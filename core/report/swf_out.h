#pragma once

#include "core/engine/run_setup.h"

#include <string>

namespace toroscope {

/// The jobs of a run in the Standard Workload Format, with `scale` and `load` applied. Those
/// that the machine rejects are among them.
std::string workloadAsSwf(const RunSetup& setup);

} // namespace toroscope
