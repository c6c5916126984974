#include "core/workload/job_log.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace toroscope {

std::string tooManyRecords() {
    return "the log has more than " + withCommas(kMaxJobs) + " records";
}

std::string oneLine(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(
        line, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
    return printable(line);
}

std::string_view JobLog::otherFieldsOf(const LogRecord& record) const {
    if (record.otherFields < 0) return {};
    const auto rest = std::string_view(otherFields).substr(record.otherFields);
    return rest.substr(0, rest.find('\n'));
}

void JobLog::keepOtherFields(LogRecord& record, std::string_view fields) {
    if (!std::in_range<int>(otherFields.size())) throw InputError("the log is too large");
    record.otherFields = static_cast<int>(otherFields.size());
    otherFields.append(fields).push_back('\n');
}

LogDetail& JobLog::detailFor(LogRecord& record) {
    if (record.detail < 0) {
        record.detail = static_cast<int>(details.size());
        details.emplace_back();
    }
    return details[record.detail];
}

void JobLog::sortBySubmitTime() {
    if (std::ranges::is_sorted(records, {}, &LogRecord::submit)) return;
    // Records are large, so their places are sorted, and then each is moved once.
    std::vector<std::pair<Time, std::size_t>> sources;
    sources.reserve(records.size());
    for (const LogRecord& record : records)
        sources.emplace_back(record.submit, sources.size());
    std::ranges::stable_sort(sources, {}, &std::pair<Time, std::size_t>::first);
    for (std::size_t start = 0; start < records.size(); ++start) {
        if (sources[start].second == start) continue;
        LogRecord displaced = std::move(records[start]);
        std::size_t place = start;
        for (; sources[place].second != start; place = std::exchange(sources[place].second, place))
            records[place] = std::move(records[sources[place].second]);
        records[place] = std::move(displaced);
        sources[place].second = place;
    }
}

double JobLog::mostInUse() const {
    double most = 1;
    std::vector<std::pair<Time, double>> changes;
    for (const LogRecord& record : records) {
        if (!record.skipReason().empty()) continue;
        most = std::max(most, record.processors);
        if (record.start == kNever) continue;
        changes.emplace_back(record.start, record.processors);
        // A tick early, since a start and a run time are each rounded.
        changes.emplace_back(record.start + record.run - kTick, -record.processors);
    }
    std::ranges::sort(changes);
    double inUse = 0;
    for (const auto& [time, change] : changes) {
        inUse += change;
        most = std::max(most, inUse);
    }
    return most;
}

} // namespace toroscope
