#include "ui/panels/run_text.h"

#include "core/base/text.h"
#include "core/engine/logged_figures.h"
#include "core/engine/logged_run.h"
#include "core/report/report.h"
#include "ui/model/qt_text.h"
#include "ui/panels/html.h"

#include <functional>

namespace toroscope {
namespace {

QString countCell(std::int64_t count) {
    return qText(withCommas(count));
}

QString spanCell(double seconds) {
    return qText(spanText(fromSeconds(seconds)));
}

QString metricsHtml(const Snapshot& snapshot) {
    const auto& ending = snapshot.history.ending();
    const bool halted = ending && ending->status == RunStatus::Halted;
    std::vector<QStringList> rows{
        {"", html::columnTitle("So far"), html::columnTitle(halted ? "To the halt" : "Whole run")}};
    const LoggedFigures* logged = snapshot.setup->logged.get();
    if (logged != nullptr) rows.back() << html::columnTitle("In the log");
    const auto add = [&](const QString& label, const std::function<QString(const Summary&)>& cell) {
        rows.push_back({label, cell(snapshot.summary), ending ? cell(*ending) : "…"});
    };
    const auto addLoggedSpan = [&](double LoggedFigures::* seconds) {
        if (logged != nullptr) rows.back() << spanCell(logged->*seconds);
    };
    add("Utilization",
        [](const Summary& s) { return "<b>" + percentText(s.utilization) + "</b>"; });
    if (logged != nullptr) rows.back() << percentText(logged->utilization);
    if (ending && ending->hasLongTail()) {
        rows.push_back({"To the last arrival", "", percentText(*ending->utilizationToLastArrival)});
        if (logged != nullptr && logged->utilizationToLastArrival)
            rows.back() << percentText(*logged->utilizationToLastArrival);
    }
    add("Jobs completed", [](const Summary& s) { return countCell(s.jobsCompleted); });
    add("Makespan", [](const Summary& s) { return spanCell(s.makespan); });
    addLoggedSpan(&LoggedFigures::makespan);
    const auto addMean = [&](const QString& label, QString (*cell)(const Summary&)) {
        add(label, [=](const Summary& s) { return s.waitBySize.empty() ? "–" : cell(s); });
    };
    addMean("Mean wait", [](const Summary& s) { return spanCell(s.meanWait); });
    addLoggedSpan(&LoggedFigures::meanWait);
    addMean("95% wait under",
            [](const Summary& s) { return s.p95Wait ? spanCell(*s.p95Wait) : "…"; });
    addLoggedSpan(&LoggedFigures::p95Wait);
    if (snapshot.machine().isGrid())
        addMean("Mean time running", [](const Summary& s) { return spanCell(s.meanRunning); });
    addMean("Mean turnaround", [](const Summary& s) { return spanCell(s.meanTurnaround); });
    addLoggedSpan(&LoggedFigures::meanTurnaround);
    addMean("Bounded slowdown",
            [](const Summary& s) { return QString::number(s.meanBoundedSlowdown, 'f', 1); });
    const Summary& latest = ending ? *ending : snapshot.summary;
    if (latest.jobsKilled > 0)
        add("Jobs killed", [](const Summary& s) { return countCell(s.jobsKilled); });
    if (latest.linkFailures + latest.unitFailures > 0) {
        add("Link failures", [](const Summary& s) { return countCell(s.linkFailures); });
        add("Unit failures", [](const Summary& s) { return countCell(s.unitFailures); });
        add("Jobs stopped", [](const Summary& s) { return countCell(s.jobFailures); });
        add("Unit-hours lost",
            [](const Summary& s) { return QString::number(s.lostUnitHours, 'f', 1); });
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
                           html::jobLabel(snapshot.workload(), job));
    if (ending->strandedJobs.size() > kNamed)
        jobs << countCell(ending->strandedJobs.size() - kNamed) + " more";
    return html::paragraph("<b>The machine cannot cope:</b> " + htmlText(ending->cannotCopeCause) +
                           ". Never finished: " + jobs.join(", ") + ". " +
                           htmlText(stuckRunText(*snapshot.setup, *ending)));
}

QString workloadHtml(const RunSetup& setup) {
    const Workload& workload = *setup.workload;
    std::vector<QStringList> rows{{"Jobs to run", countCell(std::ssize(workload.jobs))}};
    if (workload.offeredLoad > 0)
        rows.push_back({"Offered load", QString::number(*workload.offeredLoad, 'f', 2)});
    if (workload.scale != 1)
        rows.push_back({"Sizes scaled by", QString::number(workload.scale, 'g', 4)});
    if (setup.logged)
        rows.push_back({"The log's machine", countCell(std::llround(setup.logged->machineSize))});
    for (const auto& [reason, count] : workload.skipped)
        rows.push_back({"Skipped: " + htmlText(reason), countCell(count)});
    constexpr int kReasons = 6;
    int listed = 0;
    int others = 0;
    for (const auto& [reason, jobs] : rejectionsByKind(workload)) {
        const auto count = static_cast<int>(jobs.size());
        if (++listed <= kReasons) {
            rows.push_back({"Rejected: " + htmlText(reason), countCell(count)});
        } else {
            others += count;
        }
    }
    if (others > 0) rows.push_back({"Rejected for other reasons", countCell(others)});
    QString text = html::heading("Workload: " + htmlText(workload.name)) + html::table(rows);
    if (workload.leadInEnd) text += html::paragraph(htmlText(leadInText(setup)));
    if (workload.log && !workload.log->columns.empty())
        text += html::paragraph(html::muted("Columns: ") +
                                htmlText(workload.log->columns).replace(',', ", "));
    return text;
}

QString waitBySizeHtml(const Summary& summary) {
    if (summary.waitBySize.empty()) return {};
    std::vector<QStringList> rows{
        {"Units", html::columnTitle("Jobs"), html::columnTitle("Mean wait")}};
    for (const auto& [smallest, largest, jobs, meanWait] : summary.waitBySize) {
        rows.push_back({smallest == largest ? countCell(largest)
                                            : countCell(smallest) + "–" + countCell(largest),
                        countCell(jobs), spanCell(meanWait)});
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
    return text + cannotCopeHtml(snapshot) + metricsHtml(snapshot) + workloadHtml(*snapshot.setup) +
           waitBySizeHtml(snapshot.summary);
}

} // namespace toroscope
