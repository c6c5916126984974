#pragma once

#include "core/analysis/explain/waiting.h"

#include <string>

// What there is to say of a job while a replay follows its log.

namespace toroscope {

/// Fills in all but the report's weighing and reason.
void explainLoggedWait(WaitReport& report);

/// Why a job started, for a step that is StartedBy::Log.
std::string loggedStartText(const Weighing& weighing, const Step& step);

} // namespace toroscope
