#include "core/workload/log_readers.h"

#include "core/base/text.h"
#include "core/workload/keyed_job.h"
#include "core/workload/sacct.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

void addJobcompJob(const KeyedJob& job, const KeyedSize& size, int line, LogCollector& jobs) {
    for (const std::string_view key : {"StartTime", "EndTime", "NodeCnt", "SubmitTime"})
        if (!job.has(key))
            throw InputError(
                fmt::format("the line has no {}, which Slurm's job completion log needs; "
                            "if no line has, run {}",
                            key, kSacctCommand));
    LogRecord record{.name = oneLine(job.text("JobId")),
                     .submit = job.moment("SubmitTime").value_or(-kTick),
                     .estimate = job.span("TimeLimit", 60).value_or(Time::zero()),
                     .processors = job.number(size.key()).value_or(0),
                     .start = job.moment("StartTime").value_or(kNever)};
    if (const auto end = job.moment("EndTime"); end && record.start != kNever)
        record.run = *end - record.start;
    LogDetail detail{
        .title = oneLine(job.text("Name")), .nodes = oneLine(job.text("NodeList")), .line = line};
    size.noteSlots(detail, record.processors, job.text("ProcCnt"),
                   resourceCount(job.text("Tres"), "gres/gpu"));
    jobs.add(std::move(record), std::move(detail),
             {job.text("Cluster"), job.text("UserId"), job.text("GroupId"), job.text("QOS"),
              job.text("Partition"), job.text("JobState")});
}

} // namespace

bool isJobcompLine(std::string_view line) {
    return line.starts_with("JobId=");
}

JobLog readJobcomp(LineReader& text, const ColumnMap& map, const std::stop_token& stop) {
    const Origin file{text.origin().source};
    const KeyedSize size(map, LogFormat::Jobcomp);
    LogCollector jobs;
    while (const auto written = text.next()) {
        const std::string_view line = trimmed(*written);
        if (line.empty() || line.starts_with('#')) continue;
        blaming(text.origin(), [&] {
            if (!isJobcompLine(line))
                throw InputError(
                    "a line of Slurm's job completion log starts with JobId=, but this is " +
                    inQuotes(line));
            KeyedJob job;
            job.setPairs(line);
            addJobcompJob(job, size, text.lineNumber(), jobs);
        });
    }
    if (jobs.log().records.empty()) throw InputError(file, "has no jobs");
    jobs.log().countsNodes = size.countsNodes();
    jobs.log().hash = text.hash();
    return std::move(jobs).finish(size.traitsOf(file, LogTraits::Clock::LocalDates), stop);
}

} // namespace toroscope
