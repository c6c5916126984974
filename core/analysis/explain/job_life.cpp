#include "core/analysis/explain/job_life.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "core/machine/names.h"

namespace toroscope {
namespace {

std::string announcementText(const RunSetup& setup, Time time) {
    std::vector<std::string> windows;
    for (const TimedEvent& event : setup.events)
        if (event.announced == time) windows.push_back(windowText(setup, event));
    return "maintenance is announced for " + firstFew(windows, std::identity{});
}

} // namespace

JobLife::JobLife(const History& history, JobId job, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        const Step& step = history.steps()[index];
        if (step.job != job || !step.isAboutJob()) continue;
        steps.push_back(index);
        if (step.kind == StepKind::Start) starts.push_back(index);
        if (step.kind == StepKind::Stop || step.kind == StepKind::Preempt) lastStop = index;
        if (step.endsJob()) {
            state = step.kind == StepKind::Finish ? State::Finished : State::Killed;
            return;
        }
        state = step.queuesJob() && step.kind != StepKind::Lift ? State::Waiting : State::Running;
    }
}

std::string_view nameOf(JobLife::State state) {
    constexpr std::array<std::string_view, 5> kNames{"not-submitted", "waiting", "running",
                                                     "finished", "killed"};
    return kNames[static_cast<int>(state)];
}

std::string stepText(const RunSetup& setup, const Step& step) {
    const std::string job = step.isAboutJob() ? "job " + (*setup.workload)[step.job].name : "";
    const std::string parts = step.parts ? partNames(*setup.machine, step.parts->ids()) : "";
    // Many parts may have one name, such as a host's.
    const bool several = parts.find(" and ") != std::string::npos;
    if (step.ofCutOff && !step.isAboutJob())
        return parts + (several ? " are" : " is") +
               (step.kind == StepKind::Fail ? " cut off" : " connected again");
    if (step.event >= 0 && setup.events[step.event].action == Action::Maintenance) {
        const TimedEvent& window = setup.events[step.event];
        if (step.kind == StepKind::Drain)
            return "maintenance begins on " + windowText(setup, window);
        if (step.isAboutJob())
            return job + (step.kind == StepKind::Kill ? " is killed" : " is stopped") +
                   " by the maintenance of " + printable(window.target);
    }
    switch (step.kind) {
    case StepKind::Arrive: return job + " arrives";
    case StepKind::Start:
        return job + (step.startedBy == StartedBy::Move ? " moves to another place" : " starts");
    case StepKind::Communicate: return job + " begins to communicate";
    case StepKind::Finish: return job + " finishes";
    case StepKind::Kill:
        if (step.timesOut()) return job + " is killed at the end of the time that it asked for";
        return job + " is killed" + (step.parts ? " by the loss of " + parts : "");
    case StepKind::Stop: return job + " is stopped by the loss of " + parts;
    case StepKind::Preempt: return job + " is preempted";
    case StepKind::Lift: return job + " begins to move";
    case StepKind::Settle: return job + " has moved, and works again";
    case StepKind::CatchUp: return job + " has redone its lost work";
    case StepKind::Fail: return parts + (several ? " fail" : " fails");
    case StepKind::Drain: return parts + (several ? " drain" : " drains");
    case StepKind::Repair: return parts + (several ? " are repaired" : " is repaired");
    case StepKind::Announce: return announcementText(setup, step.time);
    case StepKind::TooLate:
        return "job " + (*setup.workload)[step.job].name +
               " can no longer end before the next maintenance";
    case StepKind::Ignore: return "an event has no effect";
    case StepKind::TakeOver: return "the log gives way to " + takeoverPolicyText(setup);
    case StepKind::End: return "the run ends";
    }
    return {};
}

} // namespace toroscope
