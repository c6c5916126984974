#include "ui/model/workspace.h"

#include "core/analysis/explain/job_life.h"
#include "ui/model/qt_text.h"

#include <algorithm>

namespace toroscope {

Workspace::Workspace(QObject* parent) : QObject(parent) {
    connect(&run, &RunModel::replaced, this, &Workspace::carrySelectionFrom);
    connect(&session, &Session::refused, this, &Workspace::problem);
    connect(&run, &RunModel::halted, this, &Workspace::announce);
    connect(&interventions, &Interventions::affected, this,
            [this](JobId job) { selection.select(job, selection.part()); });
    connect(&interventions, &Interventions::done, this, [this](const QString& outcome) {
        emit notice(outcome.left(1).toUpper() + outcome.mid(1) + '.');
    });
    connect(&session, &Session::opened, &selection, &Selection::clear);
}

void Workspace::carrySelectionFrom(const SnapshotPtr& before) {
    if (before) copySelection(selection, *before, selection, *run.shown());
}

void Workspace::announce(const Halted& halted) {
    if (!halted.problem.empty()) {
        emit problem("The search stopped: " + qText(halted.problem) + '.');
        return;
    }
    if (halted.job) selection.select(halted.job);
    emit notice(halted.breakpoint
                    ? "Stopped where " +
                          qText(breakpointText(*run.shown()->setup, *halted.breakpoint)) + '.'
                    : "Nothing more was found that way.");
}

void Workspace::setHorizon(std::optional<Time> horizon) {
    if (horizon == m_horizon) return;
    m_horizon = horizon;
    emit horizonChanged();
}

void Workspace::goTo(JobId job, Milestone milestone) {
    const History& history = run.shown()->history;
    const JobLife life(history, job, history.steps().size());
    selection.select(job);
    const bool ended =
        life.state == JobLife::State::Finished || life.state == JobLife::State::Killed;
    if (milestone == Milestone::Arrival && !life.steps.empty()) {
        run.send(command::SeekStep{life.steps.front() + 1});
    } else if (milestone == Milestone::Start && !life.starts.empty()) {
        run.send(command::SeekStep{life.starts.front() + 1});
    } else if (milestone == Milestone::End && ended) {
        run.send(command::SeekStep{life.steps.back() + 1});
    } else if (ended || history.complete()) {
        emit notice(milestone == Milestone::End ? "That job never ends in this run."
                                                : "That job never starts in this run.");
    } else {
        constexpr std::array kKinds{Breakpoint::Kind::JobArrives, Breakpoint::Kind::JobStarts,
                                    Breakpoint::Kind::JobEnds};
        run.send(command::Search{
            Direction::Forward,
            {{kKinds[static_cast<int>(milestone)], run.shown()->workload()[job].name}}});
    }
}

void Workspace::showDecisionOf(JobId job) {
    const JobLife life(run.shown()->history, job, run.shown()->step);
    if (life.starts.empty()) {
        goTo(job, Milestone::Start);
    } else {
        selection.select(job);
        run.send(command::SeekStep{life.starts.back() + 1});
    }
    emit panelWanted(Panel::Decision);
}

void Workspace::stepToDecision(Direction direction) {
    run.send(command::Search{direction, {{Breakpoint::Kind::JobStarts}}});
    emit panelWanted(Panel::Decision);
}

void Workspace::continueToBreakpoint(Direction direction) {
    run.send(command::Search{direction, run.breakpoints()});
}

void copySelection(const Selection& from, const Snapshot& fromRun, Selection& to,
                   const Snapshot& toRun) {
    const auto job =
        from.job() ? twinOf(*from.job(), fromRun.workload(), toRun.workload()) : std::nullopt;
    const auto part = from.part();
    const bool keepsPart = part && fromRun.machine().dims() == toRun.machine().dims() &&
                           (toRun.machine().isUnit(*part) || fromRun.machine() == toRun.machine());
    to.select(job, keepsPart ? part : std::nullopt);
}

std::optional<JobId> twinOf(JobId job, const Workload& from, const Workload& in) {
    if (indexOf(job) >= from.jobs.size()) return std::nullopt;
    const std::string& name = from[job].name;
    if (indexOf(job) < in.jobs.size() && in[job].name == name) return job;
    auto repeats = std::ranges::count(std::span(from.jobs).first(indexOf(job)), name, &Job::name);
    for (std::size_t index = 0; index < in.jobs.size(); ++index)
        if (in.jobs[index].name == name && repeats-- == 0) return static_cast<JobId>(index);
    return std::nullopt;
}

} // namespace toroscope
