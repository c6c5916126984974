#pragma once

#include "core/analysis/explain/waiting.h"

namespace toroscope {

/// A report's reason and blockers in plain words.
std::string waitSentence(const WaitReport& report, const Simulation& state);

/// A few words for a reason: "too few free units".
std::string_view reasonPhrase(WaitReason reason);

} // namespace toroscope
