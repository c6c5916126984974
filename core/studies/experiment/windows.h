#pragma once

#include "core/scenario/scenario.h"
#include "core/workload/job_log.h"

namespace toroscope::sweep {

/// Takes each window once, leaping about the log, so that the first few are a fair sample of it.
int windowOfReplicate(int replicate, int windows);

/// Cuts the jobs that the scenario would take from the log into `windows` stretches of equally
/// many, and sets `from` and `to` to one of them. A job that is written by hand stays only in the
/// window of its submission. Throws InputError if it would be empty.
void narrowToWindow(Scenario& scenario, const JobLog& log, int window, int windows);

/// Says why, if an event or a takeover of the scenario would leave one of the windows untouched.
std::optional<InputError> eventOutsideAWindow(const Scenario& scenario, const JobLog& log,
                                              int windows);

} // namespace toroscope::sweep
