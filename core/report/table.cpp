#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/machine/names.h"
#include "core/replay/replay.h"
#include "core/report/report.h"
#include "core/scenario/settings.h"

#include <fmt/format.h>

#include <algorithm>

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

std::string setupSection(const RunSetup& setup) {
    const Machine& machine = *setup.machine;
    const Workload& workload = *setup.workload;
    const auto& network = settingNamed("network").choices.at(static_cast<int>(machine.network()));
    std::string text = fmt::format("Machine   {} {}", network.name, dimsText(machine.dims()));
    const bool flat = machine.network() == Network::Flat;
    if (!flat)
        text += fmt::format(": {} {}s, {} links", withCommas(machine.unitCount()),
                            unitNoun(machine), withCommas(machine.linkCount()));
    text += fmt::format("\nPolicy    {}",
                        setup.replay ? replayPolicyText(setup) : setup.scheduler.name);
    if (!flat && !setup.replay) text += ", " + setup.allocatorName;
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
    if (const FailureModel& failures = setup.failures; failures.linkRate + failures.unitRate > 0)
        text += fmt::format("\nFailures  {:g} a link and {:g} a unit each week, repaired in {}",
                            failures.linkRate, failures.unitRate, spanText(failures.repairTime));
    return text + '\n';
}

std::string statusLine(const Workload& workload, const Summary& summary) {
    std::string text = fmt::format("Status    {}", statusName(summary.status));
    if (summary.status != RunStatus::CannotCope) return text + '\n';
    const auto& stranded = summary.strandedJobs;
    text += fmt::format(": {}\nStranded  {}:", printable(summary.cannotCopeCause),
                        countOfJobs(std::ssize(stranded)));
    for (std::size_t index = 0; index < std::min(stranded.size(), kMostListedInTable); ++index)
        text += ' ' + inQuotes(workload[stranded[index]].name);
    return text + (stranded.size() > kMostListedInTable ? " ...\n" : "\n");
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

std::string metricsSection(const Machine& machine, const Summary& summary) {
    std::string text = "\nMetrics\n" + shareRow("utilization", summary.utilization);
    text += secondsRow("makespan", summary.makespan);
    text += secondsRow("mean wait", summary.meanWait);
    if (summary.p95Wait) text += secondsRow("95th-percentile wait", *summary.p95Wait);
    if (machine.isGrid()) text += secondsRow("mean time running", summary.meanRunning);
    text += secondsRow("mean turnaround", summary.meanTurnaround);
    text += tableRow("mean bounded slowdown", fmt::format("{:.2f}", summary.meanBoundedSlowdown));
    text += tableRow("link failures", withCommas(summary.linkFailures));
    text += tableRow("unit failures", withCommas(summary.unitFailures));
    text += tableRow("job failures", withCommas(summary.jobFailures));
    text += tableRow("lost unit-hours", fmt::format("{:.2f}", summary.lostUnitHours));

    text += "\nWhere the machine went\n";
    for (std::size_t index = 0; index < kCapacityNames.size(); ++index)
        text += shareRow(kCapacityNames[index], summary.capacity[index]);
    if (const double held = summary.capacity[static_cast<int>(Capacity::AsLogged)]; held > 0)
        text += shareRow(kAsLogged, held);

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
    return setupSection(setup) + statusLine(*setup.workload, summary) +
           jobsSection(*setup.workload, summary) + metricsSection(*setup.machine, summary);
}

} // namespace toroscope
