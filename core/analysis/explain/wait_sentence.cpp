#include "core/analysis/explain/wait_sentence.h"

#include "core/base/phrases.h"
#include "core/engine/clock_text.h"
#include "core/engine/simulation.h"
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
        return fmt::format("There is room for its {}, but it cannot be wired round the {}.",
                           requestText(request), blockers);
    case WaitReason::NoLinks:
        return fmt::format("There is room for its {}, but the links to wire it are not free. In "
                           "its way: {}.",
                           requestText(request), blockers);
    case WaitReason::Reservation:
        return fmt::format("It fits now, but could delay job {}, the head of the queue.", head);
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
    if (report.reservation) {
        const bool own = state.queue().head()->job == report.weighing.job;
        text +=
            fmt::format(" {} start is reserved for {}.", own ? "Its" : "That job's",
                        clockText(*state.setup(), std::max(report.reservation->time, state.now())));
    }
    if (report.missed && state.setup()->machine->kind().makeAnyFit == &makeAnyUnits)
        return text + " An allocator that takes any free nodes would place it.";
    if (report.missed) text += " A valid placement exists, which this allocator does not find.";
    return text;
}

std::string_view reasonPhrase(WaitReason reason) {
    constexpr std::array<std::string_view, kWaitReasonNames.size()> kPhrases{
        "too few free units",   "no room of its shape",   "a failed link",
        "links held by others", "the head's reservation", "an earlier job",
        "its logged start",     "a planned maintenance"};
    return kPhrases[static_cast<int>(reason)];
}

} // namespace toroscope
