#pragma once

#include "core/analysis/whatif/repeats.h"
#include "core/scenario/scenario.h"

#include <stop_token>
#include <vector>

namespace toroscope {

/// Whether anything in the scenario is drawn at random.
bool seedMatters(const Scenario& scenario);

/// The scenario as it is in one repeat.
Scenario asInRepeat(Scenario scenario, Variation variation, int number, Time from);

/// Settings can win on one draw of synthetic jobs or of random failures and lose on the next, so
/// their repeats draw afresh. `sides` are the scenarios of `plan`, which is returned as it is if
/// nothing in them is drawn, or if they have events: those are about the jobs that are there now.
RepeatPlan withFreshDraws(RepeatPlan plan, std::vector<Scenario> sides,
                          const std::stop_token& stop = {});

} // namespace toroscope
