#include "core/analysis/explain/decision.h"

#include "core/analysis/explain/logged_text.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/engine/simulation.h"

#include <algorithm>
#include <fmt/core.h>

namespace toroscope {
namespace {

/// "jobs 3 and 7 were moved"
std::string roomText(const Rearrangement& room, const Workload& workload, JobId started) {
    std::vector<JobId> moved;
    for (const Rearrangement::Start& start : room.starts)
        if (start.job != started) moved.push_back(start.job);
    const std::vector<JobId>& jobs = room.preempted.empty() ? moved : room.preempted;
    return fmt::format("{} {} {} {}", jobs.size() == 1 ? "job" : "jobs",
                       firstFew(
                           jobs, [&](JobId job) { return workload[job].name; }, 5),
                       jobs.size() == 1 ? "was" : "were",
                       room.preempted.empty() ? "moved" : "preempted");
}

/// `state` is just after the start.
std::string permissionText(const DecisionReport& report, const Simulation& state) {
    const RunSetup& setup = *report.weighing.setup;
    const Workload& workload = *setup.workload;
    const Step& step = report.step;
    const Rearrangement* room = state.rearrangement();
    if (step.startedBy == StartedBy::Hand) return "It was placed by hand, out of turn.";
    if (step.startedBy == StartedBy::Log) return loggedStartText(report.weighing, step);
    if (step.startedBy == StartedBy::Program) return "Your scheduler started it.";
    if (step.startedBy == StartedBy::Move) {
        if (room->forJob)
            return fmt::format("It was moved here, to make room for job {}.",
                               workload[*room->forJob].name);
        return step.event >= 0 ? "It was moved here when the machine was defragmented by hand."
                               : "Your scheduler moved it here.";
    }
    if (room != nullptr)
        return fmt::format("It was at the head of the queue, and {} to make room for it.",
                           roomText(*room, workload, step.job));
    if (!report.head) return "It was at the head of the queue, and it fitted.";
    const std::string& head = (*setup.workload)[*report.head].name;
    if (!report.reservation) {
        return fmt::format("It overtook job {}, {}.", head,
                           report.weighing.before->scheduler().whyHeldBack() !=
                                   WaitReason::Reservation
                               ? "since this scheduler starts every job that fits"
                               : "for which failures leave nothing to reserve");
    }
    const std::string ends = clockText(setup, state.occupancy().find(step.job)->estimatedEnd);
    const std::string& first = workload[report.reservation->job].name;
    const std::string reserved = clockText(setup, std::max(report.reservation->time, step.time));
    const auto others = std::ssize(state.scheduler().reservations()) - 1;
    const std::string ofOthers =
        others > 0 ? fmt::format(" It also respects {}.", counted(others, "other reservation"))
                   : "";
    if (step.startedBy == StartedBy::EndsInTime) {
        return fmt::format("Backfilled: it should end at {}, by the time that job {} is due to "
                           "start ({}).{}",
                           ends, first, reserved, ofOthers);
    }
    return fmt::format(
        "Backfilled: it may run until {}, past job {}'s reserved start ({}), but {}.{}", ends,
        first, reserved,
        !report.reservation->partition ? "it takes only nodes that will be spare then"
        : setup.machine->lines()       ? "it keeps off the reserved units and links"
        : setup.machine->unitsPerHost() > 1
            ? fmt::format("it keeps off the reserved {}s", setup.machine->unitNoun())
            : "it keeps off the reserved nodes",
        ofOthers);
}

} // namespace

DecisionReport explainStart(const History& history, std::size_t index) {
    const Simulation before = history.stateAfter(index);
    Simulation state = before;
    const JobId head = state.queue().head()->job;
    const Step step = state.step().value();

    DecisionReport report{history.after(index + 1), step,
                          Weighing(before, step.job, step.time, state.keptOff())};
    report.groups = groupCandidates(report.weighing.trace);
    if (step.startedBy == StartedBy::EndsInTime || step.startedBy == StartedBy::KeepsOff ||
        step.startedBy == StartedBy::NoReservation) {
        report.head = head;
        if (const auto all = state.scheduler().reservations(); !all.empty())
            report.reservation = std::ranges::min(all, {}, &Reservation::time);
    }
    report.permission = permissionText(report, state);
    if (const std::string remark = state.scheduler().remarkOn(step.job); !remark.empty())
        report.permission += " It says: " + printable(remark);
    if (step.overruled && step.startedBy != StartedBy::Log)
        report.permission += " The allocator's choice was overruled by hand.";
    return report;
}

} // namespace toroscope
