#pragma once

#include "core/engine/replay/replay.h"
#include "core/engine/run_setup.h"

#include <chrono>

// What a run that is a replay says of itself.

namespace toroscope {

/// As firstDifference, for what two runs replay and until when.
Time firstReplayDifference(const RunSetup& one, const RunSetup& other);
/// A sentence if the runs leave their logs at different times, which is a difference of its own.
std::string takeoverCaveat(const RunSetup& a, const RunSetup& b);

/// The midnight that is time 0, in a replay of a log that has dates.
std::optional<std::chrono::sys_days> calendarOf(const RunSetup& setup);
/// Empty unless the run has a node map that names the part.
std::string_view hostOf(const RunSetup& setup, PartId part);
/// The host, or else the part's usual name.
std::string hostOrPartName(const RunSetup& setup, PartId part);
/// "nid[001-004,009]"; empty without a node map.
std::string hostsOf(const RunSetup& setup, const Placement& placement);

/// "easy and fewest-links": those that take over.
std::string takeoverPolicyText(const RunSetup& setup);
/// "as logged", or "as logged until 2024-03-05 09:30, then easy and fewest-links"
std::string replayPolicyText(const RunSetup& setup);

} // namespace toroscope
