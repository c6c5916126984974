#include "ui/panels/run_text.h"

#include "core/base/text.h"
#include "core/engine/logged_run.h"
#include "core/report/metric_words.h"
#include "core/report/report.h"
#include "core/report/run_metrics.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/html.h"

namespace toroscope {
namespace {

QString countCell(std::int64_t count) {
    return qText(withCommas(count));
}

QString spanCell(double seconds) {
    return qText(spanText(fromSeconds(seconds)));
}

QString columnTitle(const QString& text, const QString& help) {
    return html::explained(html::muted(text), help);
}

QString metricCell(const RunMetric& metric, RunMetric::Value value) {
    if (!value) return "…";
    switch (metric.unit) {
    case RunMetric::Unit::Count: return countCell(std::llround(*value));
    case RunMetric::Unit::Share: return percentText(*value);
    case RunMetric::Unit::Seconds: return spanCell(*value);
    default: return QString::number(*value, 'f', 1);
    }
}

/// Those that need no explaining.
bool isPlainMetric(const RunMetric& metric) {
    return metric.key == "utilization" || metric.key == "jobs_completed" ||
           metric.key == "mean_wait";
}

QString metricsHtml(const Snapshot& snapshot, bool all) {
    using Group = RunMetric::Group;
    const RunSetup& setup = *snapshot.setup;
    const auto& ending = snapshot.history.ending();
    QStringList titles{"",
                       columnTitle("So far", "From the start of the run to the moment on screen.")};
    titles << (ending && ending->status == RunStatus::Halted
                   ? columnTitle("To the halt", "From the start of the run to where it halts.")
                   : columnTitle(
                         "Whole run",
                         "From the start of the run to its end, which is simulated ahead."));
    if (all && setup.logged)
        titles << columnTitle(
            "In the log",
            "What really happened to these jobs, on the log's own machine and clock.");
    std::vector<html::Row> rows{{titles}};

    const Summary& latest = ending ? *ending : snapshot.summary;
    for (const RunMetric& listed :
         runMetricsIn({Group::Use, Group::Completed, Group::Length, Group::Means, Group::Killed,
                       Group::Failures, Group::Interruptions})) {
        const RunMetric metric = wordedFor(*setup.machine, listed);
        if (!all && !isPlainMetric(metric)) continue;
        const bool isNotable = metric.group == Group::Failures
                                   ? latest.linkFailures + latest.unitFailures > 0
                                   : metric.isNotable(latest);
        if (!isNotable || !metric.appliesTo(setup) || (metric.isVariant && !ending)) continue;
        const auto cell = [&](const Summary& summary) -> QString {
            if (metric.group == Group::Means && summary.waitBySize.empty()) return "–";
            if (isAssumed(metric, setup, summary))
                return html::explained(qText(kNoneAssumed), "Nothing is lost only because " +
                                                                qText(kWhyNoneIsLost) + '.');
            const QString text = metricCell(metric, metric.read(setup, summary));
            return metric.group == Group::Use && !metric.isVariant ? "<b>" + text + "</b>" : text;
        };
        QStringList cells{qText(metric.panelLabel.empty() ? metric.label : metric.panelLabel),
                          metric.isVariant ? "" : cell(snapshot.summary),
                          ending ? cell(*ending) : "…"};
        if (all && setup.logged && metric.readLogged != nullptr)
            if (const auto logged = metric.readLogged(*setup.logged))
                cells << metricCell(metric, logged);
        rows.push_back({cells, qText(metric.help)});
    }
    return html::table(rows);
}

QString cannotCopeHtml(const Snapshot& snapshot) {
    const auto& ending = snapshot.history.ending();
    if (!ending || ending->status != RunStatus::CannotCope) return {};
    constexpr std::size_t kNamed = 5;
    QStringList jobs;
    for (const JobId job :
         std::span(ending->strandedJobs).first(std::min(kNamed, ending->strandedJobs.size())))
        jobs << html::link(QString("job:%1").arg(indexOf(job)),
                           html::jobLabel(snapshot.workload(), snapshot.history.colours(), job));
    if (ending->strandedJobs.size() > kNamed)
        jobs << countCell(ending->strandedJobs.size() - kNamed) + " more";
    return html::paragraph("<b>The machine cannot cope:</b> " + htmlText(ending->cannotCopeCause) +
                           ". Never finished: " + jobs.join(", ") + ". " +
                           htmlText(stuckRunText(*snapshot.setup, *ending)));
}

QString workloadHtml(const RunSetup& setup) {
    const Workload& workload = *setup.workload;
    std::vector<html::Row> rows{
        {{"Jobs to run", countCell(std::ssize(workload.jobs))},
         "The jobs of the workload, less those that were skipped or rejected."}};
    if (workload.offeredLoad > 0)
        rows.push_back({{"Offered load", QString::number(*workload.offeredLoad, 'f', 2)},
                        qText(runMetric("offered_load").help)});
    if (workload.scale != 1)
        rows.push_back({{"Sizes scaled by", QString::number(workload.scale, 'g', 4)},
                        qText(runMetric("scale").help)});
    if (setup.logged)
        rows.push_back(
            {{"The log's machine", countCell(std::llround(setup.logged->machineSize))},
             "Its nodes or processors. If the log does not say, the most that were busy at once."});
    for (const auto& [reason, count] : workload.skipped)
        rows.push_back({{"Skipped: " + htmlText(reason), countCell(count)},
                        "Entries of the log that cannot be used as jobs, for this reason."});
    constexpr int kReasons = 6;
    constexpr auto kRejectedHelp = "Jobs that could not run even on the empty machine.";
    int listed = 0;
    int others = 0;
    for (const auto& [reason, jobs] : rejectionsByKind(workload)) {
        const auto count = static_cast<int>(jobs.size());
        if (++listed <= kReasons) {
            rows.push_back({{"Rejected: " + htmlText(reason), countCell(count)}, kRejectedHelp});
        } else {
            others += count;
        }
    }
    if (others > 0)
        rows.push_back({{"Rejected for other reasons", countCell(others)}, kRejectedHelp});
    QString text = html::heading("Workload: " + htmlText(workload.name)) + html::table(rows);
    if (workload.leadInEnd) text += html::paragraph(htmlText(leadInText(setup)));
    if (workload.log && !workload.log->columns.empty())
        text += html::paragraph(html::muted("Columns: ") +
                                htmlText(workload.log->columns).replace(',', ", "));
    return text;
}

/// For the whole run once that is known, since a run that plays does not add up its waits.
QString waitByGroupHtml(const Snapshot& snapshot, const QString& noun, const NameTable& names,
                        std::vector<GroupWait> Summary::* member) {
    constexpr std::size_t kMostGroups = 20;
    const auto& ending = snapshot.history.ending();
    const std::vector<GroupWait>& soFar = snapshot.summary.*member;
    const std::vector<GroupWait>& groups = ending ? *ending.*member : soFar;
    if (groups.empty()) return {};
    std::vector<html::Row> rows{
        {{"", columnTitle("Jobs", "How many jobs the last two columns are taken over."),
          columnTitle("So far",
                      "The mean wait of the jobs that have ended by the moment on screen. "
                      "Pause to see it."),
          columnTitle("Whole run", "The mean wait over the whole run."),
          columnTitle("Longest", "The longest wait of any of these jobs.")}}};
    for (const GroupWait& group : std::span(groups).first(std::min(kMostGroups, groups.size()))) {
        const auto now = std::ranges::find(soFar, group.number, &GroupWait::number);
        rows.push_back({{group.number < 0 ? "(none)" : htmlText(names[group.number]),
                         countCell(group.jobs), now == soFar.end() ? "–" : spanCell(now->meanWait),
                         ending ? spanCell(group.meanWait) : "…", spanCell(group.longestWait)}});
    }
    QString text =
        html::heading("Mean wait by " + noun) +
        html::table(rows, "How long the jobs of this " + noun +
                              " waited. The one that used the most of the machine comes first.");
    if (groups.size() > kMostGroups)
        text += html::paragraph(html::muted("And " + countCell(std::ssize(groups) - kMostGroups) +
                                            " more, which used less of the machine."));
    return text;
}

QString waitBySizeHtml(const Summary& summary) {
    if (summary.waitBySize.empty()) return {};
    std::vector<html::Row> rows{
        {{"Units", columnTitle("Jobs", "How many jobs of that size the mean is taken over."),
          columnTitle("Mean wait", qText(runMetric("mean_wait").help))},
         "Jobs are grouped by their size: how many units or nodes they take."}};
    for (const auto& [smallest, largest, jobs, meanWait] : summary.waitBySize) {
        rows.push_back({{smallest == largest ? countCell(largest)
                                             : countCell(smallest) + "–" + countCell(largest),
                         countCell(jobs), spanCell(meanWait)}});
    }
    return html::heading("Wait by job size, so far") +
           html::table(rows, "The jobs of this size, and how long they waited on average.");
}

} // namespace

QString runHtml(const Scenario& scenario, const Snapshot& snapshot) {
    QString text;
    if (!scenario.title.empty()) text += html::heading(htmlText(scenario.title));
    if (!scenario.description.empty()) text += html::paragraph(htmlText(scenario.description));
    if (snapshot.setup->replay)
        text += html::paragraph("<b>A replay:</b> jobs start " +
                                htmlText(replayPolicyText(*snapshot.setup)) + '.');
    return text + cannotCopeHtml(snapshot) + metricsHtml(snapshot, false) +
           html::paragraph(html::muted("Click a job to learn more about it."));
}

QString figuresHtml(const Snapshot& snapshot) {
    const Workload& workload = snapshot.workload();
    return metricsHtml(snapshot, true) +
           waitByGroupHtml(snapshot, "queue", workload.queues, &Summary::waitByQueue) +
           waitByGroupHtml(snapshot, "user", workload.users, &Summary::waitByUser) +
           workloadHtml(*snapshot.setup) + waitBySizeHtml(snapshot.summary);
}

QString jobCountsHtml(const Workload& workload) {
    QString text =
        countCell(std::ssize(workload.jobs)) + (workload.jobs.size() == 1 ? " job" : " jobs");
    if (const int skipped = skippedCount(workload); skipped > 0)
        text += ", " + countCell(skipped) + " skipped";
    if (!workload.rejected.empty())
        text += ", <b>" + countCell(std::ssize(workload.rejected)) + " rejected</b>";
    return text;
}

} // namespace toroscope
