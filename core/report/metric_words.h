#pragma once

#include "core/report/run_metrics.h"

namespace toroscope {

/// What fails on this machine beside its units: "link", "switch" or "link or switch".
std::string_view failingPartNoun(const Machine& machine);

/// The metric, with a label and help that are true of this machine.
RunMetric wordedFor(const Machine& machine, RunMetric metric);

} // namespace toroscope
