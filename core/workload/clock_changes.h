#pragma once

#include "core/base/input_error.h"
#include "core/workload/job_log.h"

// Summer time, in logs that were written by a local clock.

namespace toroscope {

/// A job whose end is an hour off its start plus its run time shows that the clocks changed. This
/// keeps all later times to the earlier clock, with a warning. Times count from 1970.
void undoClockChanges(JobLog& log, const Origin& file);

/// Words to end a message with, if an unseen change of the clocks could be why `holder` seems to
/// have its nodes still when another job starts on them at `start`. Empty otherwise.
std::string clockChangeHint(const JobLog& log, const LogRecord& holder, Time start);

} // namespace toroscope
