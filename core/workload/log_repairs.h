#pragma once

#include "core/base/input_error.h"
#include "core/workload/job_log.h"

#include <span>
#include <stop_token>

namespace toroscope {

// What is put right, or refused, once all the rows of a log have been read.

/// Dumps of neighbouring periods both list a job that spans them. Keeps the row that saw most of
/// it, and each attempt of a job that was requeued. Returns how many rows were dropped. The records
/// are in order of submission.
std::size_t dropRepeatedJobs(JobLog& log);

/// A unit runs one job at a time, so counting shared nodes would make up load. Returns why, ending
/// in `advice`, if it would make up more than a twentieth.
std::optional<InputError> findSharedNodes(const JobLog& log, const Origin& file,
                                          std::string_view advice, const std::stop_token& stop);

/// Before any handover.
Time surelyBusyUntil(const LogRecord& record);

/// JobLog::columns, for a run in slots: to name the column of nodes would ask for whole ones.
std::string withoutSizeColumn(const std::string& columns);

/// `nodes`, or the number of nodes that the log names if it lists every job's and they are fewer.
double withinNamedNodes(const JobLog& log, double nodes, const std::stop_token& stop);

/// A scheduler stops a job at its limit, so limits that were read as seconds and fall below their
/// run times are in a larger unit. Returns the seconds in the unit that fits: 1, 60 or 3,600.
/// Throws InputError if most limits are too low and none fits. `title` is that of their column.
double evidentLimitUnit(std::span<const LogRecord> records, std::string_view title);

/// A job whose end is an hour off its start plus its run time shows that the clocks changed. This
/// keeps all later times to the earlier clock, with a warning. Times count from 1970.
void undoClockChanges(JobLog& log, const Origin& file);

/// Words to end a message with, if an unseen change of the clocks could be why `holder` seems to
/// have its nodes still when another job starts on them at `start`. Empty otherwise.
std::string clockChangeHint(const JobLog& log, const LogRecord& holder, Time start);

/// Where the lead-in of a period's dump ends: the time before the period, of which the dump holds
/// only the jobs that lasted into it. Empty if the log shows no sign of one.
std::optional<Time> endOfLeadIn(const JobLog& log);

} // namespace toroscope
