#pragma once

#include "core/analysis/whatif/effects.h"
#include "core/report/json_values.h"

namespace toroscope {

/// `mean`, `ci95` and `verdict`, for each metric.
ReportJson effectsJson(const Effects& effects);
/// `after` (seconds), `mean` and `ci95`, for each point of the curve.
ReportJson workOverTimeJson(const Effects& effects);

} // namespace toroscope
