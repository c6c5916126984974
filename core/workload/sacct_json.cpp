#include "core/workload/log_readers.h"

#include "core/base/node_list.h"
#include "core/base/table/json_events.h"
#include "core/base/text.h"
#include "core/workload/keyed_job.h"
#include "core/workload/slot_columns.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace toroscope {
namespace {

/// Keeps a job's values under keys such as "time/limit". Slurm writes some numbers plainly up to
/// version 22.05, and as {"set": true, "infinite": false, "number": 120} after it.
class SacctJsonListener final : public JsonListener {
public:
    explicit SacctJsonListener(const KeyedSize& size) : m_size(size) {}

    void value(Path path, std::string_view text) override {
        if (path.size() < 3 || path[0] != "jobs") return;
        const Path key = path.subspan(2);
        if (key.size() == 1) {
            m_job.set(key[0], text);
        } else if (key[0] == "tres") {
            if (key.size() == 4 && key[1] == "allocated") m_object.set(key[3], text);
        } else if (key[0] == "state") {
            // A list of the state and its flags, in later versions.
            if (key[1] == "current" && !m_job.has("state")) m_job.set("state", text);
        } else if (key[0] == "time" || key[0] == "array" || key[0] == "het" ||
                   key[0] == "allocation_nodes") {
            const bool isWrapped =
                key.back() == "set" || key.back() == "infinite" || key.back() == "number";
            if (isWrapped) {
                m_object.set(key.back(), text);
            } else if (key.size() == 2) {
                m_job.set(key[0] + '/' + key[1], text);
            }
        }
    }

    void objectEnds(Path path) override {
        if (path.size() < 2 || path[0] != "jobs") return;
        const Path key = path.subspan(2);
        if (key.empty()) {
            addJob();
            m_job.clear();
            m_typedGpus = 0;
        } else if (key[0] == "steps") {
            m_steps += key.size() == 2 ? 1 : 0;
        } else if (m_object.has("count")) {
            const std::string_view name = m_object.text("name");
            if (name.starts_with("gpu:")) m_typedGpus += m_object.number("count").value_or(0);
            m_job.set(fmt::format("{}{}{}", m_object.text("type"), name.empty() ? "" : "/", name),
                      m_object.text("count"));
        } else if (m_object.has("number") && m_object.text("set") != "false" &&
                   m_object.text("infinite") != "true") {
            m_job.set(fmt::to_string(fmt::join(key, "/")), m_object.text("number"));
        }
        m_object.clear();
    }

    LogCollector& jobs() { return m_jobs; }

private:
    /// As sacct's table has it: "17", "17_3" or "17+1".
    std::string jobId() const {
        for (const auto& [whole, part, sign] : {std::tuple("array/job_id", "array/task_id", '_'),
                                                std::tuple("het/job_id", "het/job_offset", '+')})
            if (m_job.number(whole) > 0 &&
                m_job.number(part).value_or(kSlurmNoValue) < kSlurmNoValue)
                return fmt::format("{}{}{}", m_job.text(whole), sign, m_job.text(part));
        return oneLine(m_job.text("job_id"));
    }

    double gpuCount() const { return m_job.number("gres/gpu").value_or(m_typedGpus); }

    double jobSize() const {
        if (m_size.key() == "gres/gpu") return gpuCount();
        const double size = m_job.number(m_size.key()).value_or(0);
        if (size > 0 || !m_size.countsNodes()) return size;
        const double allocated = m_job.number("allocation_nodes").value_or(0);
        return allocated > 0 ? allocated
                             : static_cast<double>(listedNodeCount(m_job.text("nodes")));
    }

    void addJob() {
        if (!m_job.has("time/submission"))
            throw InputError(
                R"(the job that ends here has no "submission" under "time", as each has in )"
                "sacct --json; squeue and scontrol list only the jobs of the moment");
        LogRecord record{.name = jobId(),
                         .submit = m_job.moment("time/submission").value_or(-kTick),
                         .run = m_job.span("time/elapsed").value_or(Time::zero()),
                         .estimate = m_job.span("time/limit", 60).value_or(Time::zero()),
                         .processors = jobSize(),
                         .start = m_job.moment("time/start").value_or(kNever)};
        LogDetail detail{.title = oneLine(m_job.text("name")),
                         .nodes = oneLine(m_job.text("nodes")),
                         .steps = std::exchange(m_steps, 0),
                         .end = m_job.moment("time/end").value_or(kNever),
                         .suspended = m_job.span("time/suspended").value_or(Time::zero())};
        m_size.noteSlots(detail, record.processors, m_job.text("cpu"), gpuCount());
        detail.segment = slotCountOf(parseNumber(m_job.text("segment_size")).value_or(0));
        // Some versions give as the start the moment when the job became eligible.
        if (detail.end != kNever && record.start == m_job.moment("time/eligible"))
            record.start = std::max(record.start, detail.end - record.run - detail.suspended);
        m_jobs.add(std::move(record), std::move(detail),
                   {m_job.text("cluster"), m_job.text("user"), m_job.text("group"),
                    m_job.text("qos"), m_job.text("partition"), m_job.text("state"),
                    m_job.text("priority")});
    }

    const KeyedSize& m_size;
    LogCollector m_jobs;
    KeyedJob m_job;
    KeyedJob m_object; ///< the wrapped number or the resource that is being read
    double m_typedGpus = 0;
    int m_steps = 0;
};

} // namespace

JobLog readSacctJson(LineReader& text, const ColumnMap& map, const std::stop_token& stop) {
    const Origin file{text.origin().source};
    const KeyedSize size(map, LogFormat::SacctJson);
    SacctJsonListener listener(size);
    streamJson(text, listener);
    JobLog& log = listener.jobs().log();
    if (log.records.empty())
        throw InputError(file, R"(is Slurm's JSON, but has nothing under "jobs"; sacct needs )"
                               "--allusers and --starttime to list more than your own of today");
    log.countsNodes = size.countsNodes();
    log.hash = text.hash();
    log.utcOffset = Time::zero();
    return std::move(listener.jobs()).finish(size.traitsOf(file, LogTraits::Clock::Dates), stop);
}

} // namespace toroscope
