#include "core/workload/log_repairs.h"

#include <map>
#include <tuple>
#include <utility>

namespace toroscope {
namespace {

/// Marks the repeats among records with one submit time, which start at `offset` in the log.
void markRepeats(const JobLog& log, std::size_t offset, std::size_t count,
                 std::vector<bool>& repeated) {
    // Cluster, id, start, and the run time of a requeued attempt that has no start to tell it by.
    using Attempt = std::tuple<int, std::string_view, Time, Time>;
    std::map<Attempt, std::size_t> kept;
    for (std::size_t index = offset; index < offset + count; ++index) {
        const LogRecord& record = log.records[index];
        const LogDetail* detail = log.detailOf(record);
        const bool byRun = record.start == kNever && detail != nullptr && detail->requeued;
        const auto [entry, isNew] =
            kept.try_emplace({detail != nullptr ? detail->cluster : 0, record.name, record.start,
                              byRun ? record.run : kNever},
                             index);
        if (isNew) continue;
        const bool sawMore = record.run >= log.records[entry->second].run;
        repeated[sawMore ? std::exchange(entry->second, index) : index] = true;
    }
    // A job that was waiting in one dump has started in the next. Such a row sorts last.
    for (auto entry = kept.begin(); entry != kept.end(); ++entry) {
        const auto& [cluster, id, start, run] = entry->first;
        if (entry == kept.begin() || start != kNever ||
            log.records[entry->second].run > Time::zero())
            continue;
        const Attempt& before = std::prev(entry)->first;
        if (std::get<0>(before) == cluster && std::get<1>(before) == id)
            repeated[entry->second] = true;
    }
}

} // namespace

std::size_t dropRepeatedJobs(JobLog& log) {
    std::vector<LogRecord>& records = log.records;
    std::vector<bool> repeated(records.size());
    for (std::size_t first = 0, last = 0; first < records.size(); first = last) {
        while (last < records.size() && records[last].submit == records[first].submit)
            ++last;
        if (last - first > 1) markRepeats(log, first, last - first, repeated);
    }
    return std::erase_if(
        records, [&](const LogRecord& record) { return repeated[&record - records.data()]; });
}

} // namespace toroscope
