#pragma once

#include "core/analysis/whatif/effects.h"
#include "core/analysis/whatif/plans.h"

#include <string>
#include <vector>

namespace toroscope {

std::vector<std::string> targetsOf(const WhatIf& whatIf);
/// How many jobs the event hits, and the work that they lose.
std::string hitsSentence(const RunSetup& setup, const WhatIf& whatIf, const Effects& effects);

// `effects` has an entry for each of the question's events.

/// For one target: whom it hits, and what it costs. For several: which of them matter.
std::string whatIfHeadline(const RunSetup& setup, const WhatIf& whatIf,
                           const std::vector<Effects>& effects, const Ranking& ranking);
/// For a terminal.
std::string whatIfTable(const RunSetup& setup, const WhatIf& whatIf,
                        const std::vector<Effects>& effects);
/// One JSON object.
std::string whatIfJson(const RunSetup& setup, const WhatIf& whatIf,
                       const std::vector<Effects>& effects);

} // namespace toroscope
