#pragma once

#include "core/engine/history.h"
#include "core/engine/simulation.h"

namespace toroscope {

// A scheduler is chaotic: any change reshuffles the future, so one pair of runs is mostly noise.
// A repeat runs both sides on the same slightly disturbed future, and keeps the past as it was.

/// Whether the workload is a few hand-written jobs, whose times are meant to the second.
bool isComparedExactly(const RunSetup& setup);

/// The run just before anything happens at `time`.
Simulation stateBefore(const History& history, Time time);

/// The setup of `fork`, which is a state just before `from`, with the run time of each job that has
/// not started multiplied by a draw from 0.99 to 1. So it stays within its estimate. The draw
/// follows from `repeat` and the job's id, and is the same in any run that has the job.
RunSetupPtr disturbedSetup(const Simulation& fork, Time from, int repeat);

} // namespace toroscope
