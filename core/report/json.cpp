#include "core/base/table/dates.h"
#include "core/base/text.h"
#include "core/engine/logged_run.h"
#include "core/report/json_values.h"
#include "core/report/report.h"
#include "core/report/run_metrics.h"
#include "core/report/stretches.h"

#include <fmt/format.h>

#include <cmath>
#include <ostream>

namespace toroscope {
namespace {

std::string dumpReportJson(const ReportJson& json, int indent) {
    return json.dump(indent, ' ', false, ReportJson::error_handler_t::replace);
}

ReportJson numberOrNull(std::optional<double> number) {
    return number ? ReportJson(*number) : ReportJson();
}

} // namespace

std::string jsonDocument(const ReportJson& json) {
    return dumpReportJson(json, 2) + '\n';
}

ReportJson jobIdJson(const std::string& name) {
    constexpr std::size_t kExactDigits = 15;
    const auto number = parseInteger(name);
    if (number && name.size() <= kExactDigits && std::to_string(*number) == name) return *number;
    return name;
}

ReportJson secondsJson(std::optional<Time> time) {
    return !time || *time == kNever ? ReportJson() : ReportJson(toSeconds(*time));
}

ReportJson summaryObject(const RunSetup& setup, const Summary& summary) {
    const Workload& workload = *setup.workload;
    ReportJson json;
    json["status"] = statusName(summary.status);
    for (const RunMetric& metric : runMetrics()) {
        if (!metric.appliesTo(setup)) continue;
        const RunMetric::Value value = metric.read(setup, summary);
        json[std::string(metric.key)] = value && metric.unit == RunMetric::Unit::Count
                                            ? ReportJson(std::llround(*value))
                                            : numberOrNull(value);
    }
    if (workload.log && !workload.log->columns.empty()) json["columns"] = workload.log->columns;
    if (workload.leadInEnd) json["lead_in"] = toSeconds(*workload.leadInEnd - setup.start());
    if (const auto& logged = setup.logged) {
        json["logged"]["machine_size"] = logged->machineSize;
        for (const RunMetric& metric : runMetrics())
            if (metric.readLogged != nullptr)
                json["logged"][std::string(metric.key)] = numberOrNull(metric.readLogged(*logged));
    }
    for (const Capacity capacity : capacityClassesOf(setup))
        json["capacity"][std::string(nameOf(capacity))] =
            summary.capacity[static_cast<int>(capacity)];
    if (setup.replay) json["takeover"] = secondsJson(setup.replay->takeover);
    if (const auto calendar = calendarOf(setup)) json["time_zero"] = dateText(*calendar, {});
    json["wait_by_size"] = ReportJson::array();
    for (const WaitBySize& band : summary.waitBySize)
        json["wait_by_size"].push_back({{"smallest", band.smallest},
                                        {"largest", band.largest},
                                        {"jobs", band.jobs},
                                        {"mean_wait", band.meanWait}});
    const auto addWaits = [&](const std::string& noun, const NameTable& names,
                              const std::vector<GroupWait>& groups) {
        for (const GroupWait& group : groups)
            json["wait_by_" + noun].push_back(
                {{noun, group.number < 0 ? ReportJson() : ReportJson(names[group.number])},
                 {"jobs", group.jobs},
                 {"mean_wait", group.meanWait},
                 {"longest_wait", group.longestWait},
                 {"unit_hours", group.unitHours}});
    };
    addWaits("user", workload.users, summary.waitByUser);
    addWaits("queue", workload.queues, summary.waitByQueue);
    json["skipped"] = workload.skipped;
    json["rejected"] = ReportJson::array();
    for (const RejectedJob& job : workload.rejected)
        json["rejected"].push_back({{"job", jobIdJson(job.name)}, {"reason", job.reason}});
    if (summary.status == RunStatus::CannotCope) {
        json["cause"] = summary.cannotCopeCause;
        json["stranded_jobs"] = ReportJson::array();
        for (const JobId job : summary.strandedJobs)
            json["stranded_jobs"].push_back(jobIdJson(workload[job].name));
    }
    json["version"] = TOROSCOPE_VERSION;
    return json;
}

std::string summaryJson(const RunSetup& setup, const Summary& summary) {
    return jsonDocument(summaryObject(setup, summary));
}

void writePlacements(std::ostream& out, const RunSetup& setup, const StepLog& steps) {
    const auto hostsKey = [&](const Placement& placement) {
        const std::string hosts = hostsOf(setup, placement);
        return hosts.empty() ? "" : R"(,"hosts":)" + dumpReportJson(hosts, -1);
    };
    const auto spanKey = [&machine = *setup.machine](const Placement& placement) {
        return machine.groups().empty() ? ""
                                        : fmt::format(R"(,"span":{})", machine.spanOf(placement));
    };
    // Formatted here, since the library would pass times through doubles.
    for (const Stretch& stretch : stretchesOf(steps)) {
        const std::string_view title = setup.workload->titleOf(stretch.job);
        out << fmt::format(R"({{"job":{}{},"start":{},"end":{},{}{}}})",
                           dumpReportJson(jobIdJson((*setup.workload)[stretch.job].name), -1),
                           title.empty() ? ""
                                         : R"(,"name":)" + dumpReportJson(std::string(title), -1),
                           exactSeconds(stretch.start), exactSeconds(stretch.end),
                           setup.machine->placementKeys(*stretch.placement),
                           hostsKey(*stretch.placement) + spanKey(*stretch.placement))
            << '\n';
    }
}

} // namespace toroscope
