#include "ui/model/interventions.h"

#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/moves.h"
#include "core/base/phrases.h"
#include "core/base/table/dates.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/engine/simulation.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/policy/external/fault.h"
#include "core/policy/schedule/repacking.h"
#include "core/scenario/part_targets.h"
#include "core/scenario/values.h"
#include "ui/model/background.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"

#include <algorithm>
#include <map>

namespace toroscope {
namespace {

Time windowStart(const RunSetup& setup, Time now, std::string_view text) {
    text = trimmed(text);
    if (lowerCase(text).starts_with("in "))
        return now + secondsFrom("the start", trimmed(text.substr(3)));
    if (const auto span = parseSpan(text, std::nullopt);
        span && text.find(':') == std::string_view::npos)
        return now + *span;
    const auto time = parseClock(setup, text);
    if (!time)
        throw InputError("the start " + inQuotes(text) + R"( is not a time such as "in 12h" or ")" +
                         clockText(setup, now) + '"');
    if (*time < now)
        throw InputError("the start " + inQuotes(text) + " is past; it is now " +
                         clockText(setup, now));
    return *time;
}

/// Empty if defragmenting at that time would move a job.
std::string whyNothingMoves(const History& history, Time time) {
    const Simulation state = history.stateAfter(history.at(time - kTick).step);
    const RunSetup& setup = *state.setup();
    const std::string noun(setup.machine->unitNoun());
    if (state.occupancy().byEstimatedEnd().empty()) return "no job is running";
    try {
        if (repackByHand(state.situationAt(time))) return {};
    } catch (const ProgramFailed& failure) {
        return failure.what();
    }
    if (setup.allocator->anyUnitsWillDo() && state.maintenance().empty())
        return "any free " + noun + "s will do here, so no move makes room";
    const int free = state.occupancy().freeUnits();
    const auto& head = state.queue().head();
    if (!head) return "no move makes room for a larger job than fits now";
    std::string none = "no move makes room for job " + (*setup.workload)[head->job].name;
    const int needed = setup.workload->requestOf(head->job).units;
    if (needed <= free) return none;
    return none + ", which needs " + counted(needed, noun) + " with " + std::to_string(free) +
           " free";
}

/// For a machine whose parts go by names, and not by coordinates: "host c5/h3", "leaf s1".
std::string namedTargetText(const Machine& machine, Action action, const std::string& target) {
    const bool breaks = action == Action::FailUnit || action == Action::RepairUnit;
    const auto partsNamed = actsOnLinks(action) ? targetLinks
                            : breaks            ? targetUnitsOrSwitches
                                                : targetUnits;
    if (lowerCase(target) == "all")
        return "all " + (actsOnLinks(action) ? linksWord(machine) : pluralOf(machine.unitNoun()));
    try {
        const PartList parts = partsNamed(machine, nullptr, target);
        if (parts.count() == 1) return partPhrase(machine, parts.last());
        for (const PartGroup& group : machine.groupsAround(parts.last()))
            if (group.parts == parts) return std::string(group.noun) + ' ' + group.name;
    } catch (const InputError&) {
        return target; // the session says what is wrong with it
    }
    return target;
}

/// "jobs 4, 7 and 9 are stopped"
QString hitJobsText(const Workload& workload, StepKind kind, const std::vector<JobId>& jobs) {
    const bool isOne = jobs.size() == 1;
    return qText((isOne ? "job " : "jobs ") +
                 firstFew(jobs, [&](JobId job) { return workload[job].name; }) +
                 (isOne ? " is " : " are ") + (kind == StepKind::Kill ? "killed" : "stopped"));
}

} // namespace

Interventions::Interventions(Session* session, RunModel* run, QObject* parent)
    : QObject(parent), m_session(session), m_run(run), m_repacker(new Background(this)) {
    connect(run, &RunModel::frameChanged, this, &Interventions::noteFrame);
    connect(session, &Session::opened, this, [this] { m_seenUntil.clear(); });
    connect(session, &Session::refused, this, [this] { m_awaited.reset(); });
}

// A branch from a file is taken to have been seen as far as its last event.
Time& Interventions::seenUntil(const Scenario& branch) {
    std::string key;
    Time latest{};
    for (const Event& event : branch.events) {
        key += std::to_string(event.at.count()) + event.atOnClock + ' ' + event.target + '\n';
        latest = std::max(latest, event.announced.value_or(event.at));
    }
    return m_seenUntil.try_emplace(key, latest).first->second;
}

void Interventions::noteFrame() {
    Time& seen = seenUntil(m_session->scenario());
    seen = std::max(seen, m_run->shown()->time);
    if (m_awaited && !m_session->isLoading() && m_run->frame().activity != Activity::Travelling)
        reportOutcome();
}

// It selects no job, which would fade the others just as they are rearranged.
bool Interventions::reportMoves(Time time) {
    const Snapshot& shown = *m_run->shown();
    const auto& events = shown.setup->events;
    const auto now = std::ranges::equal_range(events, time, {}, &TimedEvent::at);
    if (now.empty() || now.back().action != Action::Defragment || shown.time != time) return false;
    std::size_t count = shown.step;
    while (count > 0 && shown.history.steps()[count - 1].kind == StepKind::Settle)
        --count;
    const std::string moves = rearrangingText(shown.history, count);
    if (!moves.empty()) emit done(qText(moves));
    return !moves.empty();
}

void Interventions::reportOutcome() {
    const Time time = *std::exchange(m_awaited, std::nullopt);
    if (reportMoves(time)) return;
    const SnapshotPtr shown = m_run->shown();
    const StepLog& steps = shown->history.steps();
    QStringList outcome;
    QStringList sequel;
    std::map<StepKind, std::vector<JobId>> hit;
    std::optional<JobId> first;
    for (auto index = steps.countWhile([=](const Step& step) { return step.time < time; });
         index < steps.size() && steps[index].time == time; ++index) {
        const Step& step = steps[index];
        const bool ours = step.event >= 0 || step.kind == StepKind::Announce;
        if (ours && step.isAboutJob() && !first) first = step.job;
        if (ours && step.parts && (step.kind == StepKind::Stop || step.kind == StepKind::Kill)) {
            hit[step.kind].push_back(step.job);
        } else if (ours && !step.isAboutJob()) {
            outcome.prepend(qText(stepText(*shown->setup, step)));
        } else if (step.isAboutJob() && (ours || step.job == first)) {
            sequel << qText(stepText(*shown->setup, step));
        }
    }
    // A job is stopped just before its part goes down, but people tell the cause first, and once.
    for (const auto& [kind, jobs] : hit)
        outcome << hitJobsText(shown->workload(), kind, jobs);
    outcome << sequel;
    // A job that can never run takes no step.
    for (const Event& event : m_session->scenario().events) {
        if (event.at != time || !event.job) continue;
        for (const auto& rejected : shown->workload().rejected)
            if (rejected.name == event.job->id)
                outcome << qText("job " + rejected.name + " is rejected: " + rejected.reason);
    }
    constexpr int kTold = 4;
    if (outcome.size() > kTold) outcome = outcome.first(kTold) << "and more";
    if (first) emit affected(*first);
    emit done(outcome.empty() ? "nothing changes: the run is over" : outcome.join("; "));
}

void Interventions::add(const std::string& what, const std::vector<Event>& events,
                        std::optional<JobId> toStartOf) {
    const Time at = events.front().announced.value_or(events.front().at);
    const auto change = [&](Study& study) {
        if (study.shown == 0 || seenUntil(study.scenario()) > at) {
            study.beside = study.shown;
            study.shown = study.fork(what);
        }
        std::ranges::copy(events, std::back_inserter(study.scenario().events));
        seenUntil(study.scenario()) = at;
    };
    m_awaited = at;
    m_session->edit(qText(what), change, {.at = at, .toStartOf = toStartOf});
}

Event Interventions::placing(Action action, const std::string& job, const Placement& at,
                             Time when) const {
    return {.at = when,
            .action = action,
            .target = job,
            .place = m_run->shown()->machine().handPlaceOf(at)};
}

void Interventions::submitJob(const HandJob& job, const std::optional<Placement>& at) {
    std::vector<Event> events{{.at = stamp(), .action = Action::SubmitJob, .job = job}};
    if (at) events.push_back(placing(Action::PlaceJob, job.id, *at, stamp()));
    add("Submit job " + job.id, events);
}

void Interventions::placeJob(JobId job, const Placement& at) {
    const std::string& name = m_run->shown()->workload()[job].name;
    add("Place job " + name, {placing(Action::PlaceJob, name, at, stamp())});
}

void Interventions::overruleJob(JobId job, const Placement& at, std::optional<Time> when) {
    const SnapshotPtr& shown = m_run->shown();
    const std::string& name = shown->workload()[job].name;
    add("Overrule job " + name,
        {placing(Action::OverruleJob, name, at, when.value_or(shown->time))}, job);
}

void Interventions::killJob(JobId job) {
    const std::string& name = m_run->shown()->workload()[job].name;
    add("Kill job " + name, {{.at = stamp(), .action = Action::KillJob, .target = name}});
}

void Interventions::defragment() {
    const SnapshotPtr shown = m_run->shown();
    if (!shown) return;
    m_run->send(command::Pause{});
    const Time at = stamp();
    m_repacker->run(
        [shown, at](const std::stop_token&) { return whyNothingMoves(shown->history, at); },
        [this, setup = shown->setup, at](const std::string& obstacle) {
            if (m_run->shown()->setup != setup) return;
            if (obstacle.empty()) {
                add("Defragment", {{.at = at, .action = Action::Defragment}});
            } else {
                emit done("nothing was moved: " + qText(obstacle));
            }
        });
}

void Interventions::actOn(Action action, const std::string& target) {
    if (!m_run->shown()) return;
    Event event{.at = stamp(), .action = action, .target = target};
    if (action != Action::RepairLink && action != Action::RepairUnit)
        event.duration = m_outageLength;
    add(actionText(m_run->shown()->machine(), action, target), {event});
}

void Interventions::planMaintenance(const std::string& target, std::string_view starts,
                                    std::string_view lasts) {
    if (!m_run->shown()) return;
    const RunSetup& setup = *m_run->shown()->setup;
    Event event{.action = Action::Maintenance, .target = target, .announced = stamp()};
    try {
        event.at = std::max(windowStart(setup, m_run->frame().clock, starts), stamp());
        event.duration = secondsFrom("the length", trimmed(lasts));
    } catch (const InputError& error) {
        emit m_session->refused(qText(error.cause()));
        return;
    }
    add(actionText(*setup.machine, Action::Maintenance, target), {event});
}

void Interventions::repair(const std::vector<PartId>& parts) {
    if (parts.empty()) return;
    const Machine& machine = m_run->shown()->machine();
    std::vector<Event> events;
    events.reserve(parts.size());
    for (const PartId part : parts) {
        events.push_back({.at = stamp(),
                          .action = machine.isUnit(part) ? Action::RepairUnit : Action::RepairLink,
                          .target = machine.partName(part)});
    }
    add("Repair " + (parts.size() == 1 ? partPhrase(machine, parts.front())
                                       : counted(std::ssize(parts), "part")),
        events);
}

void Interventions::toggle(PartId part) {
    const Snapshot& shown = *m_run->shown();
    if (shown.outages.contains(part)) {
        repair({part});
    } else {
        actOn(shown.machine().isUnit(part) ? Action::FailUnit : Action::FailLink,
              shown.machine().partName(part));
    }
}

std::string Interventions::freshJobId() const {
    const Workload& workload = m_run->shown()->workload();
    for (int number = 1;; ++number) {
        std::string id = "new-" + std::to_string(number);
        if (!workload.find(id) &&
            std::ranges::count(workload.rejected, id, &RejectedJob::name) == 0)
            return id;
    }
}

std::string actionText(const Machine& machine, Action action, const std::string& target) {
    const bool onLinks = actsOnLinks(action);
    const char* verb = action == Action::Maintenance ? "Maintenance of "
                       : action == Action::DrainUnit ? "Drain "
                       : action == Action::FailLink || action == Action::FailUnit ? "Fail "
                                                                                  : "Repair ";
    if (namesItsHosts(machine) || !machine.groups().empty())
        return verb + namedTargetText(machine, action, target);
    const auto colons = std::ranges::count(target, ':');
    const std::string unit(machine.unitNoun());
    std::string noun = onLinks ? "link " : unit + " ";
    if (onLinks && target.find('-') == std::string::npos)
        noun = std::string(machine.switchNoun()) + " ";
    if (colons == 1) noun = onLinks ? "the links of line " : "the units of line ";
    if (target.find('=') != std::string::npos)
        noun = onLinks ? "the links of plane " : "the " + unit + "s of plane ";
    if (lowerCase(target) == "all") return verb + ("all " + (onLinks ? "link" : unit) + 's');
    const bool isRange = target.find('-') != std::string::npos &&
                         (!onLinks || target.find('=') != std::string::npos);
    if (isRange || looksLikeHost(target) || target.find(';') != std::string::npos)
        noun = onLinks ? "the links of " : unit + "s ";
    return verb + noun + target;
}

} // namespace toroscope
