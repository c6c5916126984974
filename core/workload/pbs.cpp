#include "core/workload/log_readers.h"

#include "core/base/text.h"
#include "core/workload/keyed_job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace toroscope {
namespace {

/// A line is "03/15/2024 09:01:00;E;101.head;user=u ...": when, what happened, to whom, and how.
constexpr std::size_t kPbsKindAt = 20;
constexpr std::size_t kPbsIdAt = kPbsKindAt + 2;

/// The hosts in "n1/0*4+n1/1*4+n2/0-7".
std::set<std::string_view> pbsHosts(std::string_view slots) {
    std::set<std::string_view> hosts;
    for (const std::string_view slot : splitAtAny(slots, "+"))
        hosts.insert(slot.substr(0, slot.find('/')));
    return hosts;
}

void addPbsJob(std::string_view id, const KeyedJob& job, bool wasRerun, const KeyedSize& size,
               int line, LogCollector& jobs) {
    if (!job.has("end"))
        throw InputError("the record of a job's end has no end=; it may be cut short");
    const auto hosts = pbsHosts(job.text("exec_host"));
    LogRecord record{.name = oneLine(id.substr(0, id.find('.'))),
                     .submit = job.moment(job.has("ctime") ? "ctime" : "qtime").value_or(-kTick),
                     .estimate = job.span("Resource_List.walltime").value_or(Time::zero()),
                     .processors = job.number(size.key()).value_or(0),
                     .start = job.moment("start").value_or(kNever)};
    // Torque has no count of processors but this.
    if (!job.has(size.key()) && size.key().ends_with("ncpus"))
        record.processors = job.number("total_execution_slots").value_or(0);
    if (record.processors <= 0 && size.countsNodes())
        record.processors = static_cast<double>(hosts.size());
    const auto end = job.moment("end");
    if (end && record.start != kNever) {
        const Time held = *end - record.start;
        // The wall time leaves out suspensions, but may add up a job's attempts.
        record.run = std::min(job.span("resources_used.walltime").value_or(held), held);
    }
    const std::string_view exit = job.text("Exit_status");
    const std::string_view ending = exit.empty() ? "" : exit == "0" ? "completed" : "failed";
    LogDetail detail{.title = oneLine(job.text("jobname")),
                     .nodes = oneLine(fmt::to_string(fmt::join(hosts, ","))),
                     .line = line,
                     .end = end.value_or(kNever)};
    size.noteSlots(
        detail, record.processors,
        job.text(job.has("Resource_List.ncpus") ? "Resource_List.ncpus" : "total_execution_slots"),
        parseNumber(job.text("Resource_List.ngpus")).value_or(0));
    jobs.add(std::move(record), std::move(detail),
             {.cluster = id.substr(std::min(id.find('.'), id.size())),
              .user = job.text("user"),
              .group = job.text("group"),
              .queue = job.text("queue"),
              .state = wasRerun ? "requeued" : ending});
}

} // namespace

bool isPbsLine(std::string_view line) {
    return line.size() > kPbsIdAt && line[2] == '/' && line[kPbsKindAt - 1] == ';' &&
           line[kPbsIdAt - 1] == ';' && line.find(';', kPbsIdAt) != std::string_view::npos &&
           line[kPbsKindAt] >= 'A' &&
           parseDate(line.substr(0, kPbsKindAt - 1), DayOrder::MonthFirst);
}

JobLog readPbs(LineReader& text, const ColumnMap& map, const std::stop_token& stop) {
    const Origin file{text.origin().source};
    const KeyedSize size(map, LogFormat::Pbs);
    LogCollector jobs;
    while (const auto written = text.next()) {
        const std::string_view line = trimmed(*written);
        if (line.empty() || line.starts_with('#')) continue;
        if (!isPbsLine(line))
            throw InputError(text.origin(), "a line of a PBS accounting log starts as \"03/15/2024 "
                                            "09:01:00;E;101.head;\", but this is " +
                                                inQuotes(line));
        // An attempt is told in full when it ends (E), or is stopped to be run again (R).
        const char kind = line[kPbsKindAt];
        if (kind != 'E' && kind != 'R') continue;
        const std::size_t pairs = line.find(';', kPbsIdAt);
        const std::string_view id = line.substr(kPbsIdAt, pairs - kPbsIdAt);
        KeyedJob job;
        job.setPairs(line.substr(pairs + 1));
        // "101[]" sums up an array whose jobs have records of their own.
        if (id.find("[]") != std::string_view::npos || (kind == 'R' && !job.has("end"))) continue;
        blaming(text.origin(),
                [&] { addPbsJob(id, job, kind == 'R', size, text.lineNumber(), jobs); });
    }
    if (jobs.log().records.empty())
        throw InputError(file, "is a PBS accounting log in which no job ends: it has no E records");
    jobs.log().countsNodes = size.countsNodes();
    jobs.log().hash = text.hash();
    jobs.log().utcOffset = Time::zero();
    return std::move(jobs).finish(size.traitsOf(file, LogTraits::Clock::Dates), stop);
}

} // namespace toroscope
