#include "core/workload/log_repairs.h"

#include "core/base/cancelled.h"
#include "core/base/node_list.h"
#include "core/base/text.h"
#include "core/workload/column_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace toroscope {
namespace {

/// Spelling out every list of a large machine's log would take far longer than reading it.
constexpr std::size_t kMostHostsExamined = 5'000'000;

/// Empty if the job's list is absent or unreadable, or names something larger than a node, as
/// Blue Gene's midplanes are. A host of a further cluster has that cluster's number after it.
std::vector<std::string> hostsOfRecord(const JobLog& log, const LogRecord& record) {
    const LogDetail* detail = log.detailOf(record);
    if (detail == nullptr) return {};
    std::vector<std::string> hosts;
    try {
        if (const auto numbers = resourceNumbers(detail->nodes)) {
            for (const int number : *numbers)
                hosts.push_back(std::to_string(number));
        } else {
            hosts = hostNames(detail->nodes);
        }
    } catch (const InputError&) {
        return {}; // only a replay needs it, and says so
    }
    if (static_cast<double>(hosts.size()) < record.processors) return {};
    if (detail->cluster > 0)
        for (std::string& host : hosts)
            host += fmt::format(" {}", detail->cluster);
    return hosts;
}

/// Evenly spread over the time in which any of `jobs`, in order of start, was running.
std::vector<Time> busyMoments(const std::vector<const LogRecord*>& jobs) {
    constexpr int kMoments = 100;
    std::vector<std::pair<Time, Time>> spans;
    for (const LogRecord* job : jobs) {
        if (spans.empty() || job->start > spans.back().second)
            spans.emplace_back(job->start, job->start);
        spans.back().second = std::max(spans.back().second, surelyBusyUntil(*job));
    }
    Time busy{};
    for (const auto& [from, to] : spans)
        busy += to - from;
    const Time step = busy / kMoments + kTick;
    std::vector<Time> moments;
    Time ahead = step / 2;
    for (const auto& [from, to] : spans) {
        for (; from + ahead < to; ahead += step)
            moments.push_back(from + ahead);
        ahead -= to - from;
    }
    return moments;
}

/// Counts the hosts that jobs hold at some moments, and how many of them another job holds too.
struct SharingSample {
    std::size_t held = 0;
    std::size_t shared = 0;
    const LogRecord* holder = nullptr; ///< the first case
    const LogRecord* joiner = nullptr;
    std::string host;

    void take(const JobLog& log, const std::vector<const LogRecord*>& running) {
        std::unordered_map<std::string, const LogRecord*> holders;
        for (const LogRecord* job : running) {
            if (held > kMostHostsExamined) return;
            for (std::string& name : hostsOfRecord(log, *job)) {
                ++held;
                const auto& [key, first] = *holders.try_emplace(std::move(name), job).first;
                if (first == job || shared++ > 0) continue;
                holder = first;
                joiner = job;
                host = key.substr(0, key.find(' '));
            }
        }
    }
};

} // namespace

Time surelyBusyUntil(const LogRecord& record) {
    return record.start + record.run - std::min(kLongestHandover, record.run / 4);
}

std::string withoutSizeColumn(const std::string& columns) {
    ColumnMap map = ColumnMap::parse(columns);
    map.columns.erase(LogField::Size);
    return map.text();
}

std::optional<InputError> findSharedNodes(const JobLog& log, const Origin& file,
                                          std::string_view advice, const std::stop_token& stop) {
    std::vector<const LogRecord*> jobs;
    for (const LogRecord& record : log.records)
        if (const LogDetail* detail = log.detailOf(record);
            detail != nullptr && !detail->nodes.empty() && detail->suspended == Time::zero() &&
            record.start != kNever && record.skipReason().empty())
            jobs.push_back(&record);
    std::ranges::stable_sort(jobs, {}, &LogRecord::start);
    SharingSample sample;
    std::vector<const LogRecord*> running;
    auto next = jobs.begin();
    for (const Time moment : busyMoments(jobs)) {
        throwIfStopped(stop);
        for (; next != jobs.end() && (*next)->start <= moment; ++next)
            running.push_back(*next);
        std::erase_if(running,
                      [&](const LogRecord* job) { return surelyBusyUntil(*job) <= moment; });
        sample.take(log, running);
    }
    if (20 * sample.shared <= sample.held) return std::nullopt;
    return InputError(
        {file.source, log.detailOf(*sample.joiner)->line},
        fmt::format("jobs {} and {} shared node {}, and a unit runs one job at a time, so about "
                    "{}% of this log's node time would be counted again{}; {}",
                    inQuotes(sample.holder->name), inQuotes(sample.joiner->name),
                    inQuotes(sample.host), 100 * sample.shared / sample.held,
                    clockChangeHint(log, *sample.holder, sample.joiner->start), advice));
}

double withinNamedNodes(const JobLog& log, double nodes, const std::stop_token& stop) {
    std::unordered_set<std::string> named;
    std::unordered_set<std::string_view> lists;
    std::size_t examined = 0;
    for (const LogRecord& record : log.records) {
        if (!record.skipReason().empty()) continue;
        throwIfStopped(stop);
        const LogDetail* detail = log.detailOf(record);
        if (detail == nullptr) return nodes;
        if (detail->cluster == 0 && !lists.insert(detail->nodes).second) continue;
        std::vector<std::string> hosts = hostsOfRecord(log, record);
        if (hosts.empty()) return nodes;
        examined += hosts.size();
        named.insert(std::make_move_iterator(hosts.begin()), std::make_move_iterator(hosts.end()));
        if (static_cast<double>(named.size()) >= nodes) return nodes;
        // By now every node has been seen many times over.
        if (examined > kMostHostsExamined + 100 * named.size()) break;
    }
    double least = std::max(1.0, static_cast<double>(named.size()));
    for (const LogRecord& record : log.records)
        if (record.skipReason().empty()) least = std::max(least, record.processors);
    return least;
}

} // namespace toroscope
