#include "core/analysis/explain/decision.h"

#include "core/analysis/explain/logged_text.h"
#include "core/engine/clock_text.h"
#include "core/engine/simulation.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

std::string permissionText(const DecisionReport& report, Time estimatedEnd) {
    const RunSetup& setup = *report.weighing.setup;
    if (report.step.startedBy == StartedBy::Hand) return "It was placed by hand, out of turn.";
    if (report.step.startedBy == StartedBy::Log)
        return loggedStartText(report.weighing, report.step);
    if (!report.head) return "It was at the head of the queue, and it fitted.";
    const std::string& head = (*setup.workload)[*report.head].name;
    if (!report.reservation) {
        return fmt::format("It overtook job {}, {}.", head,
                           report.weighing.before->scheduler().whyHeldBack() !=
                                   WaitReason::Reservation
                               ? "since this scheduler starts every job that fits"
                               : "for which failures leave nothing to reserve");
    }
    const std::string ends = clockText(setup, estimatedEnd);
    const std::string reserved =
        clockText(setup, std::max(report.reservation->time, report.step.time));
    if (report.step.startedBy == StartedBy::EndsInTime) {
        return fmt::format("Backfilled: it should end at {}, by the time that job {} is due to "
                           "start ({}).",
                           ends, head, reserved);
    }
    return fmt::format(
        "Backfilled: it may run until {}, past job {}'s reserved start ({}), but {}.", ends, head,
        reserved,
        !report.reservation->partition ? "it takes only nodes that will be spare then"
        : setup.machine->wiresJobs()   ? "it keeps off the reserved units and links"
                                       : "it keeps off the reserved nodes");
}

} // namespace

DecisionReport explainStart(const History& history, std::size_t index) {
    const Simulation before = history.stateAfter(index);
    Simulation state = before;
    const JobId head = state.queue().head()->job;
    const Step step = state.step().value();

    const bool overtook = step.startedBy != StartedBy::Head && step.startedBy != StartedBy::Hand &&
                          step.startedBy != StartedBy::Log;
    const auto reservation = reservationFor(head, state.scheduler().reservations());
    const auto keptOff = step.startedBy == StartedBy::KeepsOff ? reservation->partition : nullptr;
    DecisionReport report{history.after(index + 1), step,
                          Weighing(before, step.job, step.time, keptOff)};
    report.groups = groupCandidates(report.weighing.trace);
    if (overtook) {
        report.head = head;
        report.reservation = reservation;
    }
    report.permission = permissionText(report, state.occupancy().find(step.job)->estimatedEnd);
    if (step.overruled && step.startedBy != StartedBy::Log)
        report.permission += " The allocator's choice was overruled by hand.";
    return report;
}

} // namespace toroscope
