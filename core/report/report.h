#pragma once

#include "core/base/table/csv_writer.h"
#include "core/engine/batch.h"

#include <iosfwd>
#include <string>

namespace toroscope {

/// "finished" or "cannot-cope", or "running" before the end.
std::string_view statusName(RunStatus status);
int skippedCount(const Workload& workload);
/// The rejected jobs by reason, with all that are too large as one.
std::map<std::string, std::vector<const RejectedJob*>> rejectionsByKind(const Workload& workload);
/// "1 job", "54,034 jobs"
std::string countOfJobs(std::int64_t count);

/// Sentences on what the metrics cover, where that is not the whole run; or nothing.
std::string leadInText(const RunSetup& setup);
std::string stuckRunText(const RunSetup& setup, const Summary& summary);

/// The metrics, for people.
std::string summaryTable(const RunSetup& setup, const Summary& summary);
/// The metrics as one JSON object.
std::string summaryJson(const RunSetup& setup, const Summary& summary);
/// What a reader of the metrics should be told, such as events that had no effect.
std::vector<std::string> runWarnings(const RunSetup& setup, const RunResult& result);

/// A row for each job that started, under Batsim's column names.
void writeJobsCsv(std::ostream& out, const RunSetup& setup, const StepLog& steps);
/// A line of JSON for each stretch that a job ran.
void writePlacements(std::ostream& out, const RunSetup& setup, const StepLog& steps);

/// For a terminal.
std::string settingsText();
/// The whole of docs/settings.md.
std::string settingsMarkdown();

} // namespace toroscope
