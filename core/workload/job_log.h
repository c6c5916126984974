#pragma once

#include "core/base/input_error.h"
#include "core/base/time.h"
#include "core/machine/placement.h"
#include "core/workload/owner.h"

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace toroscope {

/// The most records in a log, or jobs in a synthetic workload.
inline constexpr int kMaxJobs = 10'000'000;
/// Why the rows that LogDetail::steps counts are skipped.
inline constexpr std::string_view kJobStepReason = "a job step";

/// Accounting rounds its times, and counts a job's clean-up as part of it. Nodes that two jobs hold
/// for no longer than this were handed over, not shared.
inline constexpr Time kLongestHandover = std::chrono::seconds(60);

/// What only some logs say of a job.
struct LogDetail {
    std::string title; ///< what its owner called it
    std::string nodes; ///< where it ran, as written: see node_list.h
    Dims shape;        ///< empty if it asked only for a size
    std::optional<Topology> topology;
    int hosts = 0; ///< these two as in Need
    int segment = 0;
    int cores = 0; ///< on all its nodes together; 0 if the log does not say
    int gpus = 0;
    /// In a log in slots, those on each of `nodes`. Empty if all have the same number.
    std::vector<int> shares;
    int steps = 0;         ///< records that are parts of this job
    int line = 0;          ///< in its file
    Time end = kNever;     ///< as logged, where the log has a run time too
    Time suspended{};      ///< between its start and end, but no part of its run time
    Time earlierRun{};     ///< in stretches before the one whose start and nodes are logged
    int cluster = 0;       ///< tells apart the clusters of one dump
    bool requeued = false; ///< its state says that another attempt may follow
};

struct LogRecord {
    std::string name; ///< its id
    Time submit{};    ///< negative when unknown
    Time run{};
    Time estimate{};
    double processors = 0;
    Time start = kNever;  ///< when it really started; kNever when unknown
    int detail = -1;      ///< index into JobLog::details
    int otherFields = -1; ///< where its line starts in JobLog::otherFields

    Time requested{}; ///< which `estimate` is too, unless the job ran longer; 0 when unknown
    Owner owner;

    /// Why the record cannot be run; empty when it can.
    std::string_view skipReason() const {
        if (run <= Time::zero()) return "no run time";
        if (processors <= 0) return "no size";
        return submit < Time::zero() ? "no submit time" : "";
    }
};

/// A log as it was read, before any setting is applied.
struct JobLog {
    std::vector<LogRecord> records;  ///< by submit time; file order breaks ties
    double machineSize = 1;          ///< processors, by its header or else mostInUse
    bool machineMayBeLarger = false; ///< `machineSize` is only its nodes, or its largest job
    std::string hash;
    std::deque<LogDetail> details;
    NameTable users;
    NameTable queues;
    /// The first priority that is no whole number. It matters only to a run that needs priorities.
    std::optional<InputError> priorityFlaw;
    /// The midnight from which times count, by the log's own clock, if it gave dates.
    std::optional<std::chrono::sys_days> calendarOrigin;
    std::optional<Time> utcOffset; ///< of that clock, if the log says
    bool hasShapes = false;
    bool countsNodes = false; ///< sizes are whole nodes, and not processors, GPUs or just units
    /// Why those nodes cannot be taken whole: jobs shared them. It matters only without slots.
    std::optional<InputError> sharingFlaw;
    /// Slurm's accounting returns every job that overlaps the period asked for, so of the time
    /// before that period it holds only the jobs that lasted into it.
    bool isPeriodDump = false;
    /// The columns and units that a table was read by, as the `columns` setting that gives the
    /// same jobs. Empty for other formats.
    std::string columns;
    std::vector<std::string> header; ///< an SWF log's opening comments
    /// Kept for export: lines of SWF's fields 6 to 18, in which a user, group, queue or partition
    /// may still be a name.
    std::string otherFields;
    std::vector<std::string> warnings;

    const LogDetail* detailOf(const LogRecord& record) const {
        return record.detail >= 0 ? &details[record.detail] : nullptr;
    }
    /// For a record that has a start.
    Time endOf(const LogRecord& record) const {
        return record.start + record.run +
               (record.detail >= 0 ? details[record.detail].suspended : Time::zero());
    }
    /// Empty if the log gave none.
    std::string_view otherFieldsOf(const LogRecord& record) const;
    void keepOtherFields(LogRecord& record, std::string_view fields);
    /// Makes one if the record has none.
    LogDetail& detailFor(LogRecord& record);
    void sortBySubmitTime();
    /// The most processors that were busy at once, or the largest job where starts are unknown.
    double mostInUse() const;
};

/// The cause for a log that passes kMaxJobs.
std::string tooManyRecords();
/// Users' text from a log, made fit for a label or a cell.
std::string oneLine(std::string_view text);

} // namespace toroscope
