#include "core/workload/swf.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace toroscope {
namespace {

constexpr std::size_t kMostHeaderLines = 1000;

/// The fields of one line, numbered from 1 as in the format's definition.
class SwfLine {
public:
    explicit SwfLine(std::string_view line) {
        const auto isBlank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
        std::size_t at = 0;
        while (m_count < kSwfFields) {
            while (at < line.size() && isBlank(line[at]))
                ++at;
            const std::size_t start = at;
            while (at < line.size() && !isBlank(line[at]))
                ++at;
            if (at == start) break;
            m_fields[m_count++] = line.substr(start, at - start);
        }
    }

    std::size_t count() const { return m_count; }
    bool startsLikeARecord() const { return parseNumber(field(1)) || parseNumber(field(2)); }

    LogRecord record() const {
        LogRecord record{.name = std::string(field(1)),
                         .submit = seconds(2, "submit time"),
                         .run = seconds(4, "run time"),
                         .processors = number(5, "processor count")};
        if (record.processors <= 0) record.processors = number(8, "requested processor count");
        // Some logs write "unlimited" as the largest integer.
        const double requested = std::clamp(number(9, "requested time"), 0.0, kMaxSeconds);
        record.estimate = std::max(record.run, fromSeconds(requested));
        if (const auto wait = parseSeconds(field(3)); wait && *wait >= Time::zero())
            record.start = record.submit + *wait;
        return record;
    }

private:
    std::string_view field(int position) const { return m_fields[position - 1]; }

    double number(int position, std::string_view meaning) const {
        if (const auto value = parseNumber(field(position))) return *value;
        throw InputError(fmt::format("{} {} is not a number", meaning, inQuotes(field(position))));
    }

    Time seconds(int position, std::string_view meaning) const {
        if (const auto time = parseSeconds(field(position))) return *time;
        throw InputError(fmt::format("{} {} is out of range: times reach at most {:g} seconds",
                                     meaning, number(position, meaning), kMaxSeconds));
    }

    std::array<std::string_view, kSwfFields> m_fields;
    std::size_t m_count = 0;
};

struct SwfHeader {
    double processors = 0;
    double nodes = 0;

    void read(std::string_view comment) {
        const auto words = splitAtAny(comment, "; \t:");
        if (words.size() < 2) return;
        const std::string key = lowerCase(words[0]);
        if (key == "maxprocs") processors = parseNumber(words[1]).value_or(0);
        if (key == "maxnodes") nodes = parseNumber(words[1]).value_or(0);
    }

    /// A node may have several processors, so a count of nodes is only a lower bound.
    double machineSize(const std::vector<LogRecord>& records) const {
        if (processors >= 1) return processors;
        double size = std::max(nodes, 1.0);
        for (const LogRecord& record : records)
            if (record.skipReason().empty()) size = std::max(size, record.processors);
        return size;
    }
};

void appendSwfRecord(std::string_view text, bool endedMidLine, std::vector<LogRecord>& records) {
    const SwfLine line(text);
    if (line.count() == 0) return;
    if (records.empty() && !line.startsLikeARecord())
        throw InputError(fmt::format("not a job log in the Standard Workload Format: expected {} "
                                     "numbers with spaces between, but found {}",
                                     kSwfFields, inQuotes(trimmed(text))));
    if (line.count() < kSwfFields)
        throw InputError(fmt::format("the record has {} of its {} fields{}", line.count(),
                                     kSwfFields, endedMidLine ? ": the file is truncated" : ""));
    if (records.size() == kMaxJobs) throw InputError(tooManyRecords());
    records.push_back(line.record());
}

} // namespace

JobLog readSwf(const std::filesystem::path& path, const std::stop_token& stop) {
    LineReader reader(path, stop);
    return readSwf(reader);
}

JobLog readSwf(LineReader& reader) {
    JobLog log;
    SwfHeader header;
    bool hasComments = false;
    while (const auto line = reader.next()) {
        const auto comment = line->find(';');
        if (comment != std::string_view::npos && log.records.empty()) {
            header.read(line->substr(comment));
            hasComments = true;
            if (const auto text = trimmed(line->substr(comment + 1));
                !text.empty() && trimmed(*line).starts_with(';') &&
                log.header.size() < kMostHeaderLines)
                log.header.push_back(oneLine(text));
        }
        try {
            appendSwfRecord(line->substr(0, comment), reader.endedMidLine(), log.records);
        } catch (const InputError& error) {
            throw InputError(reader.origin(), error.cause());
        }
    }
    if (log.records.empty())
        throw InputError({reader.origin().source},
                         hasComments ? "has comments but no job records" : "the file is empty");
    log.sortBySubmitTime();
    log.machineSize = header.machineSize(log.records);
    log.statesMachineSize = header.processors >= 1;
    log.hash = reader.hash();
    return log;
}

} // namespace toroscope
