#pragma once

#include "core/explain/waiting.h"

namespace toroscope {

/// A report's reason and blockers in plain words.
std::string waitSentence(const WaitReport& report, const Simulation& state);

/// A few words for a reason: "too few free units".
std::string_view reasonPhrase(WaitReason reason);

/// "4×2×2 torus", or "16 nodes" on `flat`.
std::string requestText(const Request& request);

} // namespace toroscope
