#include "core/workload/log_collector.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/workload/log_in_slots.h"
#include "core/workload/log_layout.h"
#include "core/workload/log_repairs.h"
#include "core/workload/running_jobs.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace toroscope {
namespace {

/// Slurm adds to a state, as in "CANCELLED by 1000".
bool stateIsAmong(std::string_view lowerState, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](auto start) { return lowerState.starts_with(start); });
}

int swfStatusOf(std::string_view state) {
    if (stateIsAmong(state, {"completed", "finished", "success", "pass"})) return 1;
    if (stateIsAmong(state, {"cancel"})) return 5;
    if (stateIsAmong(state, {"fail", "timeout", "node_fail", "boot_fail", "out_of_me", "deadline",
                             "preempted", "requeued", "killed"}))
        return 0;
    return -1;
}

std::string swfWordOf(std::string_view label) {
    if (meansNoValue(label)) return "-1";
    std::string word(label);
    std::ranges::replace_if(word, [](unsigned char letter) { return letter <= ' '; }, '_');
    return word;
}

/// Where a log has no figure for suspensions, they are what a job's run time leaves of its span.
void inferSuspensions(JobLog& log) {
    for (const LogRecord& record : log.records) {
        if (record.detail < 0 || record.start == kNever) continue;
        LogDetail& detail = log.details[record.detail];
        if (detail.end == kNever) continue;
        const Time idle = detail.end - record.start - record.run;
        if (idle > detail.suspended + kLongestHandover) detail.suspended = idle;
    }
}

/// Slurm's database lists a job whose end it missed as running for ever.
void endRunawayJobs(JobLog& log, const Origin& file) {
    if (!saysWhenJobsEnded(log)) return;
    const LogRecord* first = nullptr;
    std::int64_t count = 0;
    for (LogRecord& record : log.records) {
        if (!wasStillRunning(log, record) || record.requested <= Time::zero() ||
            record.run <= record.requested + std::chrono::hours(1))
            continue;
        record.run = record.estimate = record.requested;
        if (count++ == 0) first = &record;
    }
    if (first == nullptr) return;
    log.warnings.push_back(
        messageAt({file.source, log.detailOf(*first)->line},
                  fmt::format("job {} has no end, long after its time limit; sacctmgr show "
                              "runawayjobs lists such jobs (it ends at its limit{})",
                              inQuotes(first->name),
                              count > 1 ? "; " + withCommas(count - 1) + " more like it" : "")));
}

void countFromFirstMidnight(JobLog& log) {
    const auto first = std::ranges::lower_bound(log.records, Time::zero(), {}, &LogRecord::submit);
    if (first == log.records.end()) return;
    const auto midnight = std::chrono::floor<std::chrono::days>(first->submit);
    log.calendarOrigin = std::chrono::sys_days(midnight);
    for (LogRecord& record : log.records) {
        if (record.submit >= Time::zero()) record.submit -= midnight;
        if (record.start != kNever)
            record.start = record.start < midnight ? kNever : record.start - midnight;
    }
    for (LogDetail& detail : log.details)
        if (detail.end != kNever) detail.end -= midnight;
}

} // namespace

void LogCollector::add(LogRecord record, LogDetail detail, const JobLabels& labels) {
    if (m_log.records.size() == kMaxJobs) throw InputError(tooManyRecords());
    if (!m_log.records.empty()) settleSteps();
    if (!labels.cluster.empty())
        detail.cluster =
            m_clusters.try_emplace(std::string(labels.cluster), static_cast<int>(m_clusters.size()))
                .first->second;
    detail.requeued =
        stateIsAmong(lowerCase(labels.state), {"requeued", "node_fail", "preempted", "resizing"});
    keepLabels(record, labels);
    noteOwner(record, labels, detail.line);
    m_log.hasShapes |= !detail.shape.empty();
    if (!detail.title.empty() || !detail.nodes.empty() || !detail.shape.empty() ||
        detail.topology || detail.steps > 0 || detail.end != kNever || detail.cluster > 0 ||
        detail.requeued || detail.cores > 0 || detail.gpus > 0 || detail.segment > 0)
        m_log.detailFor(record) = std::move(detail);
    m_log.records.push_back(std::move(record));
}

void LogCollector::keepLabels(LogRecord& record, const JobLabels& labels) {
    if (labels.state.empty() && labels.user.empty() && labels.group.empty() &&
        labels.queue.empty() && labels.partition.empty())
        return;
    m_log.keepOtherFields(record,
                          fmt::format("-1 -1 -1 -1 -1 {} {} {} -1 {} {} -1 -1",
                                      swfStatusOf(lowerCase(labels.state)), swfWordOf(labels.user),
                                      swfWordOf(labels.group), swfWordOf(labels.queue),
                                      swfWordOf(labels.partition)));
}

// In Slurm, a partition is what others call a queue.
void LogCollector::noteOwner(LogRecord& record, const JobLabels& labels, int line) {
    const auto nameIn = [](std::string_view label) {
        return meansNoValue(label) ? std::string() : oneLine(label);
    };
    record.owner.user = m_log.users.add(nameIn(labels.user));
    record.owner.queue =
        m_log.queues.add(nameIn(meansNoValue(labels.partition) ? labels.queue : labels.partition));
    // pandas writes 12 as 12.0. But 12.000 may be twelve thousand.
    std::string_view digits = labels.priority;
    if (digits.ends_with(".0")) digits.remove_suffix(2);
    if (const auto number = parseInteger(digits);
        number && digits.find('.') == std::string_view::npos && *number >= -kMaxPriority &&
        *number <= kMaxPriority) {
        record.owner.priority = *number;
    } else if (!m_badPriority && !meansNoValue(labels.priority)) {
        m_badPriority.emplace(line, labels.priority);
    }
}

void LogCollector::settleSteps() {
    if (m_steps > 0) m_log.detailFor(m_log.records.back()).steps += std::exchange(m_steps, 0);
}

JobLog LogCollector::finish(const LogTraits& traits, const std::stop_token& stop) && {
    using Clock = LogTraits::Clock;
    settleSteps();
    for (LogRecord& record : m_log.records) {
        record.requested = std::max(record.estimate, Time::zero());
        record.estimate = std::max(record.estimate, record.run);
    }
    if (m_badPriority)
        m_log.priorityFlaw.emplace(
            Origin{traits.file.source, m_badPriority->first},
            fmt::format("the priority {} is not a whole number in plain digits, such as 12000; if "
                        "it is a name, read that column as the queue, and set queue-priorities",
                        inQuotes(m_badPriority->second)));
    m_log.sortBySubmitTime();
    m_log.isPeriodDump = traits.isAccounting;
    if (const auto dropped = traits.isAccounting ? dropRepeatedJobs(m_log) : 0)
        m_log.warnings.push_back(messageAt(traits.file, counted(dropped, "row") +
                                                            " left out, since another row has the "
                                                            "same job id, submit time and start"));
    if (traits.clock == Clock::LocalDates) undoClockChanges(m_log, traits.file);
    if (traits.isAccounting) inferSuspensions(m_log);
    if (traits.isAccounting) endRunawayJobs(m_log, traits.file);
    if (traits.clock != Clock::Seconds) countFromFirstMidnight(m_log);
    m_log.machineSize = m_log.mostInUse();
    if (traits.countsNodes) {
        if (!traits.sharingAdvice.empty())
            m_log.sharingFlaw = findSharedNodes(m_log, traits.file, traits.sharingAdvice, stop);
        if (m_log.sharingFlaw) {
            if (!countsSlots(m_log)) throw InputError(*m_log.sharingFlaw);
            m_log.columns = withoutSizeColumn(m_log.columns);
        }
        m_log.machineSize = withinNamedNodes(m_log, m_log.machineSize, stop);
    }
    return std::move(m_log);
}

} // namespace toroscope
