#include "core/workload/log_in_slots.h"

#include "core/base/cancelled.h"
#include "core/base/node_list.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/workload/column_map.h"
#include "core/workload/log_repairs.h"
#include "core/workload/node_sizes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

namespace toroscope {
namespace {

/// What a slot is on the nodes that have GPUs. On all others it is a core.
enum class SlotMeasure : std::uint8_t { Gpus, Cores, GpusOrElseCores };

bool hasSlotCounts(const LogDetail& detail) {
    return detail.cores > 0 || detail.gpus > 0;
}

/// Whether every job had as much of each of its nodes as every other.
bool jobsAreAlike(const JobLog& log) {
    std::optional<std::pair<double, double>> usual;
    for (const LogRecord& record : log.records) {
        const LogDetail* detail = log.detailOf(record);
        if (detail == nullptr || !record.skipReason().empty()) continue;
        const std::pair share(detail->cores / record.processors, detail->gpus / record.processors);
        if (usual.value_or(share) != share) return false;
        usual = share;
    }
    return true;
}

class SlotCounter {
public:
    SlotCounter(const JobLog& log, const SlotTerms& terms, const std::stop_token& stop)
        : m_log(log), m_terms(terms), m_stop(stop), m_hostCounts(log.records.size()) {}

    std::optional<LogInSlots> count() && {
        listJobs();
        chooseMeasure();
        m_slots = m_terms.slotsPerNode;
        if (m_slots > 0) {
            keepToGivenSlots();
        } else {
            const bool shared = std::ranges::any_of(m_nodes.histories, &NodeHistory::wasShared);
            if (m_hosts.empty() || (!shared && m_log.countsNodes)) return std::nullopt;
            m_slots = slotsForAllSizes();
            if (m_slots == 1) return std::nullopt;
        }
        return LogInSlots{resized(), m_slots, static_cast<int>(m_hosts.size()), note()};
    }

private:
    struct Host {
        std::string name;
        bool hasGpus = false;
    };

    const LogDetail& detailOf(std::size_t job) const {
        return *m_log.detailOf(m_log.records[m_records[job]]);
    }

    /// Also notes how many they are. None if the list cannot be read.
    std::vector<std::string> namesOn(int record, const LogDetail& detail) {
        std::vector<std::string> names;
        try {
            if (const auto numbers = resourceNumbers(detail.nodes); !numbers) {
                names = hostNames(detail.nodes);
            } else if (m_log.countsNodes || hasSlotCounts(detail)) {
                for (const int number : *numbers)
                    names.push_back(std::to_string(number));
            }
        } catch (const InputError&) {
            return {}; // a replay meets it again, and says where
        }
        m_hostCounts[record] = static_cast<int>(names.size());
        return names;
    }

    /// None if the machine lacks one of them.
    std::vector<int> hostsCalled(std::vector<std::string> names, int cluster) {
        if (m_terms.siteName)
            for (std::string& name : names)
                if (name = std::string(m_terms.siteName(name)); name.empty()) return {};
        std::vector<int> hosts;
        for (std::string& name : names) {
            const auto [entry, isNew] = m_hostNumbers.try_emplace(
                lowerCase(name) + ' ' + std::to_string(cluster), static_cast<int>(m_hosts.size()));
            if (isNew) m_hosts.push_back({std::move(name)});
            hosts.push_back(entry->second);
        }
        return hosts;
    }

    void listJobs() {
        std::vector<int> order(m_log.records.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](int index) { return m_log.records[index].start; });
        for (const int index : order) {
            throwIfStopped(m_stop);
            const LogRecord& record = m_log.records[index];
            const LogDetail* detail = m_log.detailOf(record);
            if (detail == nullptr || !record.skipReason().empty()) continue;
            std::vector<std::string> names = namesOn(index, *detail);
            if (record.start == kNever || !hasSlotCounts(*detail)) continue;
            std::vector<int> hosts = hostsCalled(std::move(names), detail->cluster);
            if (hosts.empty()) continue;
            for (const int host : hosts)
                m_hosts[host].hasGpus |= detail->gpus > 0;
            // The log does not say when a suspended job was out of the way.
            const Time until =
                detail->suspended > Time::zero() ? record.start : surelyBusyUntil(record);
            m_jobs.push_back({record.start, until, std::move(hosts)});
            m_records.push_back(index);
        }
    }

    bool lacksGpusAmongThem(std::size_t job) const {
        return detailOf(job).gpus == 0 && std::ranges::any_of(m_jobs[job].hosts, [&](int host) {
                   return m_hosts[host].hasGpus;
               });
    }

    int countOf(const LogDetail& detail) const {
        const bool byCores =
            detail.gpus == 0 || (m_measure == SlotMeasure::Cores && detail.cores > 0);
        return byCores ? detail.cores : detail.gpus;
    }

    /// Names that differ only in their digits are one family, less the nodes that have GPUs.
    std::vector<int> families() const {
        std::map<std::pair<std::string, bool>, int> numbers;
        std::vector<int> familyOfHost;
        familyOfHost.reserve(m_hosts.size());
        for (const Host& host : m_hosts) {
            std::string stem = lowerCase(host.name);
            std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; });
            familyOfHost.push_back(
                numbers.try_emplace({stem, host.hasGpus}, static_cast<int>(numbers.size()))
                    .first->second);
        }
        return familyOfHost;
    }

    /// Returns the size of the largest node with GPUs.
    int measure(SlotMeasure by) {
        m_measure = by;
        for (std::size_t job = 0; job < m_jobs.size(); ++job) {
            SlotUse& use = m_jobs[job];
            const int hosts = static_cast<int>(use.hosts.size());
            use.count = std::max(countOf(detailOf(job)), hosts);
            if (by != SlotMeasure::Gpus || !lacksGpusAmongThem(job)) continue;
            use.count = hosts;
            use.until = use.from;
        }
        m_nodes = findNodeSizes(m_jobs, families(), m_stop);
        int largest = 0;
        for (int host = 0; host < std::ssize(m_hosts); ++host)
            if (m_hosts[host].hasGpus) largest = std::max(largest, m_nodes.of(host));
        return largest;
    }

    /// Every job has cores, so counting them loses none. But given slots may be too few for that.
    void chooseMeasure() {
        for (std::size_t job = 0; job < m_jobs.size(); ++job)
            m_withoutGpus += lacksGpusAmongThem(job) ? 1 : 0;
        const int given = m_terms.slotsPerNode;
        if (m_withoutGpus > 0)
            for (const SlotMeasure by : {SlotMeasure::Cores, SlotMeasure::GpusOrElseCores})
                if (measure(by) <= given || given == 0) return;
        measure(SlotMeasure::Gpus);
    }

    /// Counts are taken as they are, except on nodes that are larger than others which fit.
    void keepToGivenSlots() {
        const bool anyFits = std::ranges::any_of(
            m_nodes.sizes, [&](const NodeSize& each) { return each.size <= m_slots; });
        for (NodeSize& each : m_nodes.sizes)
            each = {anyFits ? std::max(each.size, m_slots) : m_slots};
        m_nodes.histories = shareOutSlots(m_jobs, m_nodes.sizeOfHost, m_nodes.sizes, m_stop);
    }

    /// A multiple of every size, unless that is far more than the largest.
    int slotsForAllSizes() const {
        const std::int64_t largest = std::ranges::max(m_nodes.sizes, {}, &NodeSize::size).size;
        std::int64_t multiple = largest;
        for (const NodeSize& each : m_nodes.sizes)
            if (const auto both = std::lcm<std::int64_t>(multiple, each.size); both <= 4 * largest)
                multiple = both;
        return static_cast<int>(multiple);
    }

    /// The same part of a node, rounded down so that the parts still fit.
    int slotsOf(int count, int nodeSize) const {
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{count} * m_slots / nodeSize,
                                                         1, kMostListedNodes));
    }

    /// For a job that is not known to have run on any of the machine's nodes.
    void resizeAlone(LogRecord& record, LogDetail& detail, int widestInCores) const {
        if (!hasSlotCounts(detail)) {
            if (m_log.countsNodes) record.processors = 1.0 * detail.hosts * m_slots;
        } else if (detail.gpus == 0 && detail.hosts > 0 && widestInCores > m_slots) {
            record.processors = 1.0 * detail.hosts *
                                slotsOf(evenShare(detail.cores, detail.hosts, 0), widestInCores);
        } else {
            record.processors = countOf(detail);
        }
    }

    /// Beside jobs that are counted in GPUs, the most cores that a job with none had on a node.
    int widestBesideGpus(const JobLog& log) const {
        int widest = 0;
        bool anyGpus = false;
        for (const LogDetail& detail : log.details) {
            anyGpus |= detail.gpus > 0;
            if (detail.gpus == 0 && detail.hosts > 0)
                widest = std::max(widest, evenShare(detail.cores, detail.hosts, 0));
        }
        return anyGpus && m_measure == SlotMeasure::Gpus ? widest : 0;
    }

    JobLog resized() const {
        JobLog log = m_log;
        const auto ran = [&](std::size_t index) {
            return m_log.records[index].skipReason().empty();
        };
        for (std::size_t index = 0; index < log.records.size(); ++index) {
            LogRecord& record = log.records[index];
            int hosts = m_hostCounts[index];
            if (hosts == 0 && log.countsNodes)
                hosts = static_cast<int>(std::clamp(record.processors, 0.0, 1e9));
            if (ran(index) && hosts > 0) log.detailFor(record).hosts = hosts;
        }
        const int widest = widestBesideGpus(log);
        for (std::size_t index = 0; index < log.records.size(); ++index)
            if (LogRecord& record = log.records[index]; ran(index) && record.detail >= 0)
                resizeAlone(record, log.details[record.detail], widest);
        for (std::size_t job = 0; job < m_jobs.size(); ++job) {
            LogRecord& record = log.records[m_records[job]];
            std::vector<int> shares = m_jobs[job].shares;
            for (std::size_t index = 0; index < shares.size(); ++index)
                shares[index] = slotsOf(shares[index], m_nodes.of(m_jobs[job].hosts[index]));
            record.processors = m_measure == SlotMeasure::Gpus && lacksGpusAmongThem(job)
                                    ? 0
                                    : std::accumulate(shares.begin(), shares.end(), 0.0);
            if (std::ranges::min(shares) < std::ranges::max(shares))
                log.details[record.detail].shares = std::move(shares);
        }
        if (!m_hosts.empty()) {
            log.machineSize = static_cast<double>(m_hosts.size()) * m_slots;
        } else if (log.countsNodes) {
            log.machineSize = log.mostInUse();
        }
        if (log.countsNodes && countsSlots(log)) log.columns = withoutSizeColumn(log.columns);
        log.countsNodes = false;
        log.sharingFlaw.reset();
        return log;
    }

    std::string_view nounOn(int host) const {
        if (!m_hosts[host].hasGpus || m_measure == SlotMeasure::Cores) return "core";
        return m_measure == SlotMeasure::Gpus ? "GPU" : "GPU or core";
    }

    std::string sizesNote() const {
        std::map<std::pair<std::string_view, int>, int> examples;
        for (int host = 0; host < std::ssize(m_hosts); ++host)
            examples.try_emplace({nounOn(host), m_nodes.of(host)}, host);
        std::vector<std::string> kinds;
        kinds.reserve(examples.size());
        for (const auto& [kind, host] : examples)
            kinds.push_back(fmt::format("{} on nodes like {}", counted(kind.second, kind.first),
                                        inQuotes(m_hosts[host].name)));
        if (kinds.size() > 1)
            return fmt::format("each node has {} slots, which stand for {}", m_slots,
                               firstFew(kinds, std::identity{}, 4));
        return fmt::format("each node has {} slots, one for each {}", m_slots, nounOn(0));
    }

    std::string note() const {
        const auto isScaled = [&](const NodeSize& each) { return each.size != m_slots; };
        const bool given = m_terms.slotsPerNode > 0;
        if (given && m_withoutGpus == 0 && std::ranges::none_of(m_nodes.sizes, isScaled)) return {};
        std::string text = sizesNote();
        if (!given) {
            text = (m_log.countsNodes ? "jobs shared nodes, so " : "") + text +
                   ". That is the most that was in use; set slots if it is wrong";
            int partly = 0;
            for (int host = 0; host < std::ssize(m_hosts); ++host)
                partly += m_nodes.histories[host].peak < m_nodes.of(host) ? 1 : 0;
            if (partly > 0)
                text += fmt::format(". Of {}, {} never filled up, and utilization is too low if "
                                    "they are smaller",
                                    counted(std::ssize(m_hosts), "node"), partly);
        }
        if (m_withoutGpus == 0) return text;
        text += fmt::format(". On nodes with GPUs, {} had none, ", counted(m_withoutGpus, "job"));
        switch (m_measure) {
        case SlotMeasure::Cores:
            return text + "so GPUs are not counted; columns size=gres/gpu counts only them";
        case SlotMeasure::GpusOrElseCores: return text + "and each core of theirs takes a slot";
        case SlotMeasure::Gpus: break;
        }
        return text + "and so no size; unset slots to keep every job";
    }

    const JobLog& m_log;
    const SlotTerms& m_terms;
    const std::stop_token& m_stop;
    std::vector<int> m_hostCounts; ///< by record; 0 where no list says
    std::vector<Host> m_hosts;
    std::unordered_map<std::string, int> m_hostNumbers;
    std::vector<SlotUse> m_jobs; ///< those with counts, a start and known hosts
    std::vector<int> m_records;  ///< of each of those
    int m_withoutGpus = 0;       ///< jobs that had none, on nodes where others had
    SlotMeasure m_measure = SlotMeasure::Gpus;
    NodeSizes m_nodes;
    int m_slots = 0;
};

} // namespace

bool countsSlots(const JobLog& log) {
    return std::ranges::any_of(log.details, hasSlotCounts);
}

std::optional<LogInSlots> logInSlots(const JobLog& log, const SlotTerms& terms,
                                     const std::stop_token& stop) {
    if (terms.slotsPerNode == 0 &&
        (!countsSlots(log) || (log.countsNodes && !log.sharingFlaw && jobsAreAlike(log))))
        return std::nullopt;
    return SlotCounter(log, terms, stop).count();
}

} // namespace toroscope
