#include "core/analysis/explain/wait_sentence.h"

#include "core/analysis/explain/refusal.h"
#include "core/analysis/explain/same_links.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/engine/simulation.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/policy/allocate/registry.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

std::string blockersText(const Simulation& state, const Blockers& blockers) {
    const RunSetup& setup = *state.setup();
    const auto isCutOff = [&](PartId part) { return !state.outages().has(part); };
    const auto isDraining = [&](PartId part) {
        const auto covers = [=](const MaintenanceWindow& each) {
            return each.units->contains(part);
        };
        return state.occupancy().draining().contains(part) ||
               std::ranges::any_of(state.maintenance().open, covers);
    };
    const char* how = std::ranges::all_of(blockers.failed, isCutOff) ? "cut-off "
                      : std::ranges::any_of(blockers.failed, isCutOff) ||
                              std::ranges::any_of(blockers.failed, isDraining)
                          ? "out-of-service "
                          : "failed ";
    std::string text;
    if (!blockers.jobs.empty()) {
        text = blockers.jobs.size() == 1 ? "job " : "jobs ";
        text += firstFew(blockers.jobs, [&](JobId job) { return (*setup.workload)[job].name; });
    }
    if (!blockers.failed.empty())
        text += (text.empty() ? "" : ", and ") + std::string(how) +
                partNames(*setup.machine, blockers.failed);
    if (blockers.maintenance)
        text += text.empty() ? "a coming maintenance" : ", and a coming maintenance";
    return text;
}

std::string maintenanceText(const WaitReport& report, const Simulation& state) {
    const MaintenancePlan& plan = state.maintenance();
    const Time estimate = report.weighing.waiting.estimate;
    const auto named = [&](const MaintenanceWindow& window) {
        return windowText(*state.setup(), state.setup()->events[window.event]);
    };
    std::vector<MaintenanceWindow> reached = plan.coming;
    std::erase_if(reached, [&](const MaintenanceWindow& window) {
        return window.from >= MaintenancePlan::endOf(state.now(), estimate);
    });
    std::string text;
    if (!plan.open.empty())
        text =
            fmt::format("It is held back by the maintenance of {}.", firstFew(plan.open, named, 2));
    if (!reached.empty())
        text +=
            fmt::format("{}Its estimate is {}, so it would not end before the maintenance of {}.",
                        text.empty() ? "" : " ", spanText(estimate), firstFew(reached, named, 2));
    return text;
}

std::string reservationText(const WaitReport& report, const Simulation& state) {
    const Workload& workload = *state.setup()->workload;
    const JobId head = state.queue().head()->job;
    const JobId delayed = report.reservation ? report.reservation->job : head;
    return fmt::format("It fits now, but could delay job {}, {}.", workload[delayed].name,
                       delayed == head ? "the head of the queue" : "which is ahead of it");
}

/// Why the other job is ahead in the queue, unless it simply came first.
std::string precedenceText(const Simulation& state, const WaitingJob& ahead,
                           const WaitingJob& behind) {
    const RunSetup& setup = *state.setup();
    const Workload& workload = *setup.workload;
    const Job& first = workload[ahead.job];
    const Job& second = workload[behind.job];
    const auto because = [&](const std::string& cause) {
        return fmt::format(" Job {} is ahead because {}.", first.name, cause);
    };
    if (ahead.rank > behind.rank) return {};
    if (ahead.rank.isFirst()) return because("a failure stopped it");
    if (ahead.rank.priority == behind.rank.priority)
        return ahead.attempt > 0 ? because("it was preempted") : "";
    switch (setup.rules.order) {
    case QueueOrder::Arrival:
    case QueueOrder::Shortest:
        if (first.estimate >= second.estimate) return {};
        return because(fmt::format("its estimate is shorter: {} against {}",
                                   spanText(first.estimate), spanText(second.estimate)));
    case QueueOrder::Largest:
        return because(fmt::format("it is larger: {} against {}",
                                   counted(first.size, setup.machine->unitNoun()), second.size));
    case QueueOrder::Priority:
        return because(fmt::format("its priority is higher: {} against {}", first.owner.priority,
                                   second.owner.priority));
    case QueueOrder::FairShare: break;
    }
    const auto useOf = [&](const Job& job) {
        return fmt::format(
            "{:.4g} {}-hours for {}", state.fairShare()->useOf(job.owner.user, state.now()) / 3600,
            setup.machine->unitNoun(),
            job.owner.user < 0 ? "jobs with no user"
                               : "user " + printable(workload.users[job.owner.user]));
    };
    return because(
        fmt::format("its user has used less lately: {}, against {}", useOf(first), useOf(second)));
}

/// A reservation that waits for a job to keep to its estimate slips while that job runs on.
std::string overrunText(const Simulation& state, const Reservation& reservation) {
    for (const auto& [key, running] : state.occupancy().byEstimatedEnd())
        if (running.estimatedEnd <= reservation.time &&
            running.end > std::max(reservation.time, state.now()))
            return fmt::format(" But job {} outlives its estimate. Until it ends, the scheduler "
                               "expects that at any moment, so reserved starts may slip.",
                               (*state.setup()->workload)[running.job].name);
    return {};
}

/// Of the cures that the rules allow, why none helps the head.
std::string noRoomText(const WaitReport& report, const SchedulingRules& rules) {
    const bool mightMove =
        report.reason == WaitReason::NoShape || report.reason == WaitReason::NoLinks;
    return std::string(rules.defragment && mightMove ? " No moves were found that make room."
                                                     : "") +
           (rules.preempt ? " Stopping every job of lower priority would not make room." : "");
}

/// A grid's walks end in words for the Decision panel, which the sentences below say better.
std::string ownRefusalText(const Weighing& weighing) {
    if (weighing.machine().sharesLinks()) return {};
    return refusalOf(*weighing.setup->allocator, weighing.setup->machine, weighing.question());
}

std::string inItsWay(const std::string& blockers) {
    return blockers.empty() ? "" : " In its way: " + blockers + '.';
}

std::string causeText(const WaitReport& report, const Simulation& state) {
    const RunSetup& setup = *state.setup();
    const Request& request = report.weighing.request();
    const std::string blockers = blockersText(state, report.blockers);
    const std::string& head = (*setup.workload)[state.queue().head()->job].name;
    const int free = state.occupancy().freeUnits();
    switch (report.reason) {
    case WaitReason::TooFewUnits:
        return fmt::format("It needs {}, and {} free. In its way: {}.",
                           counted(request.units, setup.machine->unitNoun()),
                           free == 0   ? "none is"
                           : free == 1 ? "only 1 is"
                                       : fmt::format("only {} are", free),
                           blockers);
    case WaitReason::NoShape:
        if (const std::string own = ownRefusalText(report.weighing); !own.empty())
            return fmt::format("It needs {} and {} {} free. {}{}",
                               counted(request.units, setup.machine->unitNoun()), free,
                               free == 1 ? "is" : "are", own, inItsWay(blockers));
        return fmt::format("It needs {} and {} {} free, but {}. In its way: {}.",
                           counted(request.units, setup.machine->unitNoun()), free,
                           free == 1 ? "is" : "are",
                           request.pinned ? "not those that it is pinned to"
                           : request.shape.empty() && setup.allocatorContext.pageSize > 0
                               ? "too few of them make whole pages"
                               : fmt::format("{} finds no {} among them", setup.allocatorName,
                                             requestText(request)),
                           blockers);
    case WaitReason::FailedLink:
        if (const std::string own = ownRefusalText(report.weighing); !own.empty())
            return own + inItsWay(blockers);
        return fmt::format("There is room for its {}, but it cannot be wired round the {}.{}",
                           requestText(request), blockers, sameLinksSentence(report.weighing));
    case WaitReason::NoLinks:
        if (const std::string own = ownRefusalText(report.weighing); !own.empty())
            return own + inItsWay(blockers);
        return fmt::format("There is room for its {}, but the links to wire it are not free. In "
                           "its way: {}.{}",
                           requestText(request), blockers, sameLinksSentence(report.weighing));
    case WaitReason::Reservation: return reservationText(report, state);
    case WaitReason::HeldBack: return "It fits now, but the scheduler holds it back.";
    case WaitReason::QueueOrder:
        return fmt::format("It fits now, but {} does not look past job {}, the head of the queue.",
                           setup.scheduler.name, head);
    case WaitReason::Maintenance: return maintenanceText(report, state);
    case WaitReason::AsLogged: return "Enough units are free, but the log starts it later.";
    }
    return {};
}

} // namespace

std::string waitSentence(const WaitReport& report, const Simulation& state) {
    std::string text = causeText(report, state);
    const JobId job = report.weighing.job;
    const JobId head = state.queue().head()->job;
    const auto startOf = [&](const Reservation& reservation) {
        return clockText(*state.setup(), std::max(reservation.time, state.now()));
    };
    const bool meetsOther = report.reservation && report.reservation->job != job;
    if (meetsOther)
        text += fmt::format(" That job's start is reserved for {}.", startOf(*report.reservation));
    if (report.inTheWay.size() > 1)
        text += fmt::format(" It would also run into {}.",
                            counted(std::ssize(report.inTheWay) - 1, "other reservation"));
    if (report.reason == WaitReason::Reservation || report.reason == WaitReason::QueueOrder)
        text +=
            precedenceText(state, *state.findWaiting(meetsOther ? report.reservation->job : head),
                           report.weighing.waiting);
    if (job == head) text += noRoomText(report, state.setup()->rules);
    if (report.ownReservation)
        text += fmt::format(" Its {}start is reserved for {}.", meetsOther ? "own " : "",
                            startOf(*report.ownReservation));
    if (report.reservation && !state.setup()->machine->sharesLinks())
        text += overrunText(state, *report.reservation);
    if (const std::string remark = state.scheduler().remarkOn(job); !remark.empty())
        text += " The scheduler says: " + printable(remark);
    const Machine& machine = *state.setup()->machine;
    if (report.missed && (machine.kind().makeAnyFit == &makeAnyUnits || namesItsHosts(machine)))
        return text + " An allocator that takes any free nodes would place it.";
    if (report.missed) text += " A valid placement exists, which this allocator does not find.";
    return text;
}

std::string_view reasonPhrase(WaitReason reason) {
    constexpr std::array<std::string_view, kWaitReasonNames.size()> kPhrases{
        "too few free units",   "no room of its shape",  "a failed link",
        "links held by others", "another's reservation", "an earlier job",
        "its logged start",     "a planned maintenance", "the scheduler's word"};
    return kPhrases[static_cast<int>(reason)];
}

} // namespace toroscope
