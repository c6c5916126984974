#pragma once

#include "core/engine/batch.h"
#include "core/engine/snapshot.h"
#include "tests/support/plain_scheduler.h"

namespace toroscope::test {

// Runs as text, to the last digit, so that a failed comparison shows what differs.

std::string textOf(const Step& step);
std::string textOf(const Summary& summary);
/// A snapshot of a state has that state's text.
std::string textOf(const Simulation& state, Time time);
std::string textOf(const Snapshot& snapshot);

/// "0:0-10 1:10-25": each job's name, start and end in seconds, in order of starts.
std::string scheduleOf(const RunSetupPtr& setup);
std::vector<Holding> holdingsOf(const StepLog& steps);

} // namespace toroscope::test
