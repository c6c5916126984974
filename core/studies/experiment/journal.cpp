#include "core/studies/experiment/journal.h"

#include "core/report/json_values.h"
#include "core/studies/experiment/experiment_file.h"

#include <fmt/core.h>

#include <fstream>

namespace toroscope::sweep {
namespace {

constexpr std::string_view kHeadingStart = R"({"journal":"toroscope sweep")";

std::string journalLine(const ReportJson& json) {
    return json.dump(-1, ' ', false, ReportJson::error_handler_t::replace) + '\n';
}

std::string headingLine(const JournalHeading& heading) {
    return journalLine({{"journal", "toroscope sweep"},
                        {"format", kJournalFormat},
                        {"version", heading.version},
                        {"identity", heading.identity},
                        {"shard", heading.shard.text()},
                        {"experiment", heading.experiment}});
}

JournalHeading headingFrom(const ReportJson& json) {
    if (const int format = json.at("format"); format > kJournalFormat)
        throw InputError(fmt::format("format {} needs a newer Toroscope; this one reads format {}",
                                     format, kJournalFormat));
    return {json.at("version"), json.at("identity"), json.at("experiment"),
            shardFrom(json.at("shard").get<std::string>())};
}

std::string runLine(const RunRecord& run) {
    ReportJson json{{"point", run.point}, {"replicate", run.replicate}, {"seed", run.seed}};
    if (!run.from.empty()) json["from"] = run.from;
    if (!run.to.empty()) json["to"] = run.to;
    if (!run.logHash.empty()) json["log"] = run.logHash;
    if (run.version != TOROSCOPE_VERSION) json["version"] = run.version;
    if (run.failed()) json["error"] = run.error;
    if (run.status == RunStatus::CannotCope) json["cannot_cope"] = true;
    for (std::size_t index = 0; index < run.values.size(); ++index)
        if (run.values[index]) json["metrics"][metricTable()[index].name] = *run.values[index];
    if (!run.warnings.empty()) json["warnings"] = run.warnings;
    return journalLine(json);
}

/// Unless it says otherwise, a run was made by the version of the heading above it.
RunRecord runFrom(const ReportJson& json, const JournalHeading& heading) {
    RunRecord run{.point = json.at("point"),
                  .replicate = json.at("replicate"),
                  .status = json.value("cannot_cope", false) ? RunStatus::CannotCope
                                                             : RunStatus::Finished,
                  .error = json.value("error", ""),
                  .warnings = json.value("warnings", std::vector<std::string>()),
                  .seed = json.at("seed"),
                  .from = json.value("from", ""),
                  .to = json.value("to", ""),
                  .logHash = json.value("log", ""),
                  .version = json.value("version", heading.version)};
    if (json.contains("error")) return run;
    const ReportJson& metrics = json.at("metrics");
    for (const Metric& metric : metricTable()) {
        const auto value = metrics.find(metric.name);
        run.values.push_back(value == metrics.end() ? std::nullopt
                                                    : std::optional(value->get<double>()));
    }
    return run;
}

/// Version 0.1.0 measured a stuck run to its cut-off, and misread some logs that are not SWF.
bool isOutdated(const RunRecord& run, const Plan& plan) {
    if (run.version != "0.1.0" || run.point >= plan.experiment()->pointCount()) return false;
    if (run.status == RunStatus::CannotCope) return true;
    const auto log = plan.experiment()->scenarioAt(run.point).logPath();
    return log && log->filename().string().find(".swf") == std::string::npos;
}

} // namespace

JournalContents readJournal(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::error_code missing;
    if (!file || !std::filesystem::is_regular_file(path, missing))
        throw InputError({path.string()}, "there is no such journal to read");
    std::string line(kHeadingStart.size(), '\0');
    file.read(line.data(), std::ssize(line));
    line.resize(file.gcount());
    if (!kHeadingStart.starts_with(line))
        throw InputError({path.string()}, "this is not the journal of a sweep");
    file.clear();
    file.seekg(0);

    JournalContents contents;
    std::map<std::pair<std::size_t, int>, RunRecordPtr> runs;
    // A line with no end was being written when the sweep was killed.
    for (int number = 1; std::getline(file, line) && !file.eof(); ++number) {
        contents.wholeBytes += line.size() + 1;
        try {
            const ReportJson json = ReportJson::parse(line);
            if (line.starts_with(kHeadingStart)) {
                contents.heading =
                    blaming({path.string(), number}, [&] { return headingFrom(json); });
            } else {
                const auto run =
                    std::make_shared<const RunRecord>(runFrom(json, contents.heading.value()));
                runs[{run->point, run->replicate}] = run;
            }
        } catch (const ReportJson::exception&) {
            if (number == 1)
                throw InputError({path.string(), 1}, "the journal's heading is damaged");
            ++contents.damagedLines;
        }
    }
    for (auto& [place, run] : runs)
        contents.runs.push_back(std::move(run));
    return contents;
}

std::string whyNotResumable(const JournalContents& contents, const Plan& plan, Shard shard) {
    const auto& heading = contents.heading;
    if (!heading) return {};
    if (heading->identity == plan.identityByNames() && heading->identity != plan.identity())
        return "this journal is from an earlier Toroscope, which did not record enough to tell "
               "whether its runs still hold";
    if (heading->identity != plan.identity()) return std::string(kAnotherSweep);
    if (heading->shard != shard)
        return fmt::format("this is the journal of shard {}, not {}", heading->shard.text(),
                           shard.text());
    return {};
}

std::filesystem::path journalBeside(const std::filesystem::path& out, std::optional<Shard> shard) {
    std::filesystem::path path = out;
    if (shard) path += fmt::format(".shard-{}-of-{}", shard->number, shard->count);
    return path += ".journal";
}

Journal::Journal(const std::filesystem::path& path, const Plan& plan, Shard shard, Start start)
    : m_file(path) {
    JournalContents contents = readJournal(path);
    if (start == Start::Afresh) contents = {};
    if (const std::string cause = whyNotResumable(contents, plan, shard); !cause.empty())
        throw OtherSweepError({path.string()}, cause);
    m_file.cutTo(contents.wholeBytes);
    const JournalHeading heading{TOROSCOPE_VERSION, plan.identity(),
                                 experimentTextIn(*plan.experiment(), path.parent_path()), shard};
    if (contents.heading != heading) m_file.append(headingLine(heading));
    // Marks it as the one last worked on, even if it needs no more runs.
    std::error_code notOurs;
    last_write_time(path, std::filesystem::file_time_type::clock::now(), notOurs);
    m_damagedLines = contents.damagedLines;
    for (RunRecordPtr& run : contents.runs)
        if (!run->failed() && !isOutdated(*run, plan) &&
            run->point < plan.experiment()->pointCount())
            m_earlier.push_back(std::move(run));
}

void Journal::append(const RunRecord& run) {
    m_file.append(runLine(run));
}

} // namespace toroscope::sweep
