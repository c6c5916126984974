#pragma once

#include "core/analysis/whatif/effects.h"
#include "core/analysis/whatif/plans.h"
#include "ui/model/heat_map.h"

namespace toroscope {

/// Colours the parts of each event by what it costs, in thirds of the range of costs, or in one
/// colour if the costs are too close to rank. Those whose effect does not stand out from the noise
/// stay grey. A part in several takes the worst.
HeatPtr costMapOf(const Machine& machine, const WhatIf& whatIf, const Ranking& ranking);

} // namespace toroscope
