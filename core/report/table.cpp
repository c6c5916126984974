#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_figures.h"
#include "core/engine/logged_run.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/report/metric_words.h"
#include "core/report/report.h"
#include "core/report/run_metrics.h"
#include "core/scenario/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <ranges>

namespace toroscope {
namespace {

constexpr std::size_t kMostListedInTable = 5;

std::string tableRow(std::string_view label, std::string_view value, std::string_view note = {}) {
    return fmt::format("  {:<24}{:>16}{}{}\n", label, value, note.empty() ? "" : "  ", note);
}

std::string shareRow(std::string_view label, double share) {
    return tableRow(label, fmt::format("{:.2f}%", 100 * share));
}

std::string secondsRow(std::string_view label, double seconds, std::string_view note = {}) {
    const std::string span = seconds >= 60 ? spanText(fromSeconds(seconds)) : "";
    return tableRow(label, fmt::format("{:.2f} s", seconds), note.empty() ? span : note);
}

/// Puts the log's own figure, if there is one, in a column beside a row.
std::string besideLogged(std::string row, const std::string& logged) {
    if (logged.empty()) return row;
    row.pop_back();
    return fmt::format("{:<58}{:>12}\n", row, logged);
}

std::string setupSection(const RunSetup& setup) {
    const Machine& machine = *setup.machine;
    const Workload& workload = *setup.workload;
    std::string text = fmt::format("Machine   {} {}", machine.network(), dimsText(machine.dims()));
    const bool flat = !machine.hasTopology();
    if (!machine.groups().empty())
        text = fmt::format("Machine   {}: {} {}s", machine.caption(),
                           withCommas(machine.unitCount()), machine.unitNoun());
    else if (!flat)
        text += fmt::format(": {} {}s, {} links", withCommas(machine.unitCount()),
                            machine.unitNoun(), withCommas(machine.linkCount()));
    if (namesItsHosts(machine)) text = "Machine   " + machine.caption();
    text += fmt::format("\nPolicy    {}",
                        setup.replay ? replayPolicyText(setup) : setup.scheduler.name);
    if (!flat && !setup.replay) text += ", " + setup.allocatorName;
    const SchedulingRules& rules = setup.rules;
    if (rules.order != QueueOrder::Arrival)
        text +=
            fmt::format("; in order of {}",
                        settingNamed("queue-order").choices.at(static_cast<int>(rules.order)).name);
    if (rules.preempt) text += "; preempts";
    if (rules.defragment)
        text += rules.migrationTime > Time::zero() ? "; moves take " + spanText(rules.migrationTime)
                                                   : "; moves are free";
    if (calendarOf(setup)) text += "\nFrom      " + clockText(setup, setup.start());
    if (const Communication& model = setup.communication; model.any()) {
        text +=
            fmt::format("\nPattern   {}",
                        settingNamed("pattern").choices.at(static_cast<int>(model.pattern)).name);
        if (model.fraction) text += fmt::format(", for {:g} of the run time", *model.fraction);
        if (model.model == CommModel::Flit)
            text += fmt::format(", flit by flit, in {} of {}",
                                counted(model.virtualChannels, "virtual channel"),
                                counted(model.bufferFlits, "flit"));
    }
    text += "\nWorkload  " + printable(workload.name);
    if (workload.scale != 1) text += fmt::format(", scale {:.6g}", workload.scale);
    // Jobs that only communicate have no run time to offer.
    if (workload.offeredLoad > 0)
        text += fmt::format(", offered load {:.3f}", *workload.offeredLoad);
    if (workload.log && !workload.log->columns.empty())
        text += "\nColumns   " + printable(workload.log->columns);
    if (workload.leadInEnd) text += "\nLead-in   " + leadInText(setup);
    if (const FailureModel& failures = setup.failures; failures.linkRate + failures.unitRate > 0)
        text += fmt::format("\nFailures  {:g} a {} and {:g} a {} each week, repaired in {}",
                            failures.linkRate, failingPartNoun(machine), failures.unitRate,
                            machine.unitsPerHost() > 1 ? "host" : "unit",
                            spanText(failures.repairTime));
    return text + '\n';
}

std::string statusLine(const RunSetup& setup, const Summary& summary) {
    const Workload& workload = *setup.workload;
    std::string text = fmt::format("Status    {}", statusName(summary.status));
    if (summary.status != RunStatus::CannotCope) return text + '\n';
    const auto& stranded = summary.strandedJobs;
    text += fmt::format(": {}\nStranded  {}:", printable(summary.cannotCopeCause),
                        countOfJobs(std::ssize(stranded)));
    for (std::size_t index = 0; index < std::min(stranded.size(), kMostListedInTable); ++index)
        text += ' ' + inQuotes(workload[stranded[index]].name);
    return text + (stranded.size() > kMostListedInTable ? " ...\n" : "\n") + "          " +
           stuckRunText(setup, summary) + '\n';
}

std::string rejectionRows(const Workload& workload) {
    const auto kinds = rejectionsByKind(workload);
    std::string text;
    std::size_t listed = 0;
    for (const auto& [reason, jobs] : kinds) {
        if (listed++ == kMostListedInTable)
            return text +
                   fmt::format("    and {} more reasons\n", kinds.size() - kMostListedInTable);
        text += jobs.size() == 1
                    ? fmt::format("    job {}: {}\n", inQuotes(jobs[0]->name), jobs[0]->reason)
                    : fmt::format("    {}: {}\n", countOfJobs(std::ssize(jobs)), reason);
    }
    return text;
}

std::string jobsSection(const Workload& workload, const Summary& summary) {
    std::string text = "\nJobs\n" + tableRow("read", withCommas(workload.recordsRead));
    text += tableRow("skipped", withCommas(skippedCount(workload)));
    for (const auto& [reason, count] : workload.skipped)
        text += fmt::format("    {}: {}\n", countOfJobs(count), reason);
    text += tableRow("rejected", withCommas(std::ssize(workload.rejected)));
    text += rejectionRows(workload);
    if (summary.jobsKilled > 0) text += tableRow("killed", withCommas(summary.jobsKilled));
    return text + tableRow("completed", withCommas(summary.jobsCompleted));
}

std::string metricLine(const RunMetric& metric, double value, const LoggedFigures* logged,
                       bool assumed) {
    using enum RunMetric::Unit;
    std::string label(metric.label);
    label[0] = static_cast<char>(std::tolower(label[0]));
    if (metric.isVariant) label.insert(0, "  ");
    if (assumed) return tableRow(label, kNoneAssumed, kWhyNoneIsLost);
    const auto own = logged && metric.readLogged ? metric.readLogged(*logged) : std::nullopt;
    if (metric.unit == Share)
        return besideLogged(shareRow(label, value), own ? fmt::format("{:.2f}%", 100 * *own) : "");
    if (metric.unit == Seconds)
        return besideLogged(secondsRow(label, value), own ? spanText(fromSeconds(*own)) : "");
    return tableRow(label, metric.unit == Count ? withCommas(std::llround(value))
                                                : fmt::format("{:.2f}", value));
}

/// One group would only repeat the mean.
std::string waitsSection(std::string_view noun, const NameTable& names,
                         const std::vector<GroupWait>& groups) {
    constexpr std::size_t kMostGroups = 8;
    if (groups.size() < 2) return {};
    std::string text = fmt::format("\nMean wait by {}, largest use first\n", noun);
    for (const GroupWait& group : groups | std::views::take(kMostGroups))
        text += secondsRow(group.number < 0 ? "(none)" : printable(names[group.number]),
                           group.meanWait, countOfJobs(group.jobs));
    if (groups.size() > kMostGroups)
        text +=
            fmt::format("  and {} more, in --json\n", withCommas(std::ssize(groups) - kMostGroups));
    return text;
}

std::string metricsSection(const RunSetup& setup, const Summary& summary) {
    const LoggedFigures* logged = setup.logged.get();

    std::string text = '\n' + besideLogged("Metrics\n", logged ? "In the log" : "");
    if (logged != nullptr)
        text += besideLogged(tableRow("machine size", withCommas(setup.machine->unitCount())),
                             withCommas(std::llround(logged->machineSize)));
    using Group = RunMetric::Group;
    for (const RunMetric& metric : runMetricsIn(
             {Group::Use, Group::Length, Group::Means, Group::Failures, Group::Interruptions})) {
        const RunMetric::Value value = metric.read(setup, summary);
        if (value && metric.appliesTo(setup) &&
            (metric.isNotable(summary) || metric.group == Group::Failures))
            text += metricLine(wordedFor(*setup.machine, metric), *value, logged,
                               isAssumed(metric, setup, summary));
    }

    text += "\nWhere the machine went\n";
    for (const Capacity capacity : capacityClassesOf(setup))
        if (const double share = summary.capacity[static_cast<int>(capacity)];
            share > 0 || capacity != Capacity::AsLogged)
            text += shareRow(nameOf(capacity), share);

    if (!summary.waitBySize.empty()) text += "\nMean wait by size\n";
    for (const WaitBySize& band : summary.waitBySize) {
        const std::string sizes = band.smallest == band.largest
                                      ? std::to_string(band.smallest)
                                      : fmt::format("{}-{}", band.smallest, band.largest);
        text += secondsRow(sizes, band.meanWait, countOfJobs(band.jobs));
    }
    return text;
}

} // namespace

std::string summaryTable(const RunSetup& setup, const Summary& summary) {
    return setupSection(setup) + statusLine(setup, summary) +
           jobsSection(*setup.workload, summary) + metricsSection(setup, summary) +
           waitsSection("queue", setup.workload->queues, summary.waitByQueue) +
           waitsSection("user", setup.workload->users, summary.waitByUser);
}

} // namespace toroscope
