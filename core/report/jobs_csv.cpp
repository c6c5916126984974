#include "core/base/number_ranges.h"
#include "core/base/table/csv_writer.h"
#include "core/base/table/dates.h"
#include "core/engine/logged_run.h"
#include "core/machine/grid/spread.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/report/report.h"
#include "core/report/stretches.h"
#include "core/workload/job_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

namespace toroscope {
namespace {

struct JobOutcome {
    Time firstStart{};
    Time leftQueue{}; ///< for the last time
    Time timeRunning{};
    Time timeCommunicating{};
    int stretches = 0;
    int moves = 0;
    const Stretch* last = nullptr;
    bool killed = false;

    std::string_view name() const {
        if (last->completed) return "finished";
        return killed ? "killed" : "stranded";
    }
};

std::string gridCsvCells(const Grid& grid, const Job& job, const JobOutcome& outcome) {
    std::vector<PartId> ranks = outcome.last->placement->ranks();
    ranks.resize(job.size);
    return fmt::format(",{},{},{}", meanPairwiseDistance(grid, ranks), dispersal(grid, ranks),
                       exactSeconds(outcome.timeCommunicating));
}

/// A job that no log has asks for its estimate. Batsim writes −1 where there is no limit.
std::string requestedText(const RunSetup& setup, const Job& job) {
    if (job.requested > Time::zero()) return exactSeconds(job.requested);
    return setup.workload->log && job.record >= 0 ? "-1" : exactSeconds(job.estimate);
}

/// Batsim's columns hold one stretch on one set of nodes, so they are of the last.
std::string jobCsvRow(const RunSetup& setup, const Job& job, const JobOutcome& outcome) {
    const Stretch& last = *outcome.last;
    const Placement& placement = *last.placement;
    const bool wired = setup.machine->wiresJobs() || placement.box[0] > 0;
    const Time turnaround = last.end - job.submit;
    // A job of no length that waited has an infinite stretch; one that did not wait has 1.
    const double slowdown = turnaround == outcome.timeRunning
                                ? 1
                                : toSeconds(turnaround) / toSeconds(outcome.timeRunning);
    return fmt::format(
        "{},{},{},{},{},{:d},{},{},{},{},{},{},{},{},{},{},{},{},{}", csvText(job.name),
        csvText(setup.workload->name), exactSeconds(job.submit), job.size,
        requestedText(setup, job), last.completed, exactSeconds(last.start),
        exactSeconds(last.end - last.start), exactSeconds(last.end),
        exactSeconds(outcome.leftQueue - job.submit), exactSeconds(turnaround), slowdown,
        nodeRanges(placement.units()), placement.unitCount, placement.linkCount(),
        wired ? dimsText(placement.sides()) : "", wired ? topologyName(placement.topology) : "",
        outcome.stretches - outcome.moves, outcome.name());
}

} // namespace

void writeJobsCsv(std::ostream& out, const RunSetup& setup, const StepLog& steps) {
    const std::vector<Job>& jobs = setup.workload->jobs;
    const std::vector<Stretch> stretches = stretchesOf(steps);
    std::vector<JobOutcome> outcomes(jobs.size());
    for (const Stretch& stretch : stretches) {
        JobOutcome& outcome = outcomes[indexOf(stretch.job)];
        if (outcome.stretches++ == 0) outcome.firstStart = stretch.start;
        outcome.timeRunning += stretch.end - stretch.start;
        outcome.timeCommunicating += stretch.end - std::min(stretch.communicatesFrom, stretch.end);
        outcome.last = &stretch;
        outcome.moves += stretch.isMove ? 1 : 0;
        if (!stretch.isMove) outcome.leftQueue = stretch.start;
    }
    for (std::size_t index = 0; index < steps.size(); ++index)
        if (steps[index].kind == StepKind::Kill) outcomes[indexOf(steps[index].job)].killed = true;
    const auto& log = setup.workload->log;
    const bool titled = log && std::ranges::any_of(log->details, [](const LogDetail& detail) {
                            return !detail.title.empty();
                        });
    const bool owned =
        std::ranges::any_of(jobs, [](const Job& job) { return job.owner != Owner{}; });
    const Grid* grid = setup.machine->grid();
    const auto calendar = calendarOf(setup);
    const bool hosted =
        namesItsHosts(*setup.machine) || (setup.replay && !setup.replay->hosts.empty());
    const bool grouped = !setup.machine->groups().empty();
    const bool restarts = std::ranges::any_of(
        outcomes, [](const JobOutcome& outcome) { return outcome.stretches > 1; });
    out << "job_id,workload_name,submission_time,requested_number_of_resources,requested_time,"
           "success,starting_time,execution_time,finish_time,waiting_time,turnaround_time,stretch,"
           "allocated_resources,units_held,links_held,shape,topology,times_started,outcome"
        << (grid != nullptr ? ",mean_pairwise_distance,dispersal,time_communicating" : "")
        << (calendar ? ",submission_date,starting_date,finish_date" : "")
        << (hosted ? ",hosts" : "") << (grouped ? ",span" : "")
        << (restarts ? ",first_starting_time,total_execution_time" : "")
        << (setup.mayMoveJobs() ? ",times_moved" : "") << (owned ? ",user,queue,priority" : "")
        << (titled ? ",job_name\n" : "\n");
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        if (outcomes[index].last == nullptr) continue;
        out << jobCsvRow(setup, jobs[index], outcomes[index]);
        if (grid != nullptr) out << gridCsvCells(*grid, jobs[index], outcomes[index]);
        const Stretch& last = *outcomes[index].last;
        if (calendar)
            for (const Time time : {jobs[index].submit, last.start, last.end})
                out << ',' << dateText(*calendar, time);
        if (hosted) out << ',' << csvText(hostsOf(setup, *last.placement));
        if (grouped) out << ',' << std::to_string(setup.machine->spanOf(*last.placement));
        if (restarts)
            out << ',' << exactSeconds(outcomes[index].firstStart) << ','
                << exactSeconds(outcomes[index].timeRunning);
        if (setup.mayMoveJobs()) out << ',' << std::to_string(outcomes[index].moves);

        if (const Owner& owner = jobs[index].owner; owned)
            out << ',' << csvText(setup.workload->users[owner.user]) << ','
                << csvText(setup.workload->queues[owner.queue]) << ','
                << std::to_string(owner.priority);
        if (titled) out << ',' << csvText(setup.workload->titleOf(static_cast<JobId>(index)));
        out << '\n';
    }
}

} // namespace toroscope
