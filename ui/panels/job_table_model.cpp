#include "ui/panels/job_table_model.h"

#include "core/analysis/explain/moves.h"
#include "core/base/phrases.h"
#include "core/engine/clock_text.h"
#include "ui/model/qt_text.h"
#include "ui/views/charts/gantt_marks.h"
#include "ui/views/charts/plot_style.h"

namespace toroscope {
namespace {

struct JobColumn {
    const char* title;
    const char* help;
    const char* widest;
    bool isFigure = false;
};

constexpr const char* kWidestClock = "0000-00-00 00:00:00";
constexpr const char* kWidestSpan = "000d 00h";

/// By JobField.
constexpr std::array kJobColumns{
    JobColumn{"Job", "The job's colour and id, and its name if the log has one", "000000"},
    JobColumn{"Shape", "The units that it takes", "0×0×0"},
    JobColumn{"State", "Sorts running jobs first, then the queue in its order", "finished"},
    JobColumn{"Wait", "From submission until it first started, or until now", kWidestSpan, true},
    JobColumn{"User", "Who submitted it", "00000000"},
    JobColumn{"Queue", "The named queue that it was submitted to", "00000000"},
    JobColumn{"Priority", "A higher one goes first, if the queue is in that order", "000,000",
              true},
    JobColumn{"Submit", "When it joins the queue", kWidestClock, true},
    JobColumn{"Start", "When it first started", kWidestClock, true},
    JobColumn{"Run time", "How long it has run so far", kWidestSpan, true},
    JobColumn{"End", "When it finished or was killed", kWidestClock, true},
    JobColumn{"Estimate", "The run time that the scheduler expects", kWidestSpan, true},
    JobColumn{"Asked for", "The run time that its owner asked for", kWidestSpan, true},
    JobColumn{"Stops", "How often a failure has sent it back to the queue", "00", true},
    JobColumn{"Preempted", "How often it has been sent back to the queue for another job", "00",
              true},
    JobColumn{"Moves", "How often it has been moved to make room", "00", true},
    JobColumn{"Span", "How many cubes, leaves, blocks, rings or tori it runs in, or last ran in",
              "00", true},
};

/// By JobState.
constexpr std::array kJobStateWords{"running", "waiting", "finished", "killed", "future"};

/// "3h 20m", to fit a narrow column.
QString narrowSpanText(Time span) {
    return QString::fromStdString(spanText(span))
        .replace(" min", "m")
        .replace(" d", "d")
        .replace(" h", "h")
        .replace(" s", "s");
}

QColor jobStateInk(const series::JobStatus& status) {
    switch (status.state) {
    case series::JobState::Running: return colours().good;
    case series::JobState::Waiting: return status.stops > 0 ? colours().failure : colours().caution;
    case series::JobState::Killed: return colours().failure;
    default: return colours().mutedInk;
    }
}

QVariant jobColumnAlignment(int column) {
    return (Qt::AlignVCenter | (kJobColumns[column].isFigure ? Qt::AlignRight : Qt::AlignLeft))
        .toInt();
}

} // namespace

void JobTableModel::setJobs(FollowedRun run, std::vector<JobId> jobs) {
    const int before = rowCount();
    const int after = static_cast<int>(jobs.size());
    if (after > before) beginInsertRows({}, before, after - 1);
    if (after < before) beginRemoveRows({}, after, before - 1);
    const bool newRun = m_run.series != run.series;
    m_run = std::move(run);
    m_moves = m_run ? movesUnderWay(*m_run.snapshot) : std::vector<JobMove>();
    if (newRun) findColumnsInUse();
    m_jobs = std::move(jobs);
    if (after > before) endInsertRows();
    if (after < before) endRemoveRows();
    if (newRun) emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    if (after > 0) emit dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
}

std::optional<int> JobTableModel::rowOf(JobId job, int near) const {
    constexpr int kNearby = 256;
    const auto from = m_jobs.begin() + std::clamp(near - kNearby, 0, rowCount());
    if (const auto found = std::find(from, m_jobs.end(), job); found != m_jobs.end())
        return found - m_jobs.begin();
    if (const auto found = std::find(m_jobs.begin(), from, job); found != from)
        return found - m_jobs.begin();
    return std::nullopt;
}

int JobTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_jobs.size());
}

int JobTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(kJobColumns.size());
}

QString JobTableModel::widestText(series::JobField field) {
    return kJobColumns[static_cast<int>(field)].widest;
}

QString JobTableModel::widestTitle(series::JobField field) {
    return kJobColumns[static_cast<int>(field)].title;
}

series::JobStatus JobTableModel::statusOf(JobId job) const {
    return m_run.series->jobs().statusOf(job, m_run.snapshot->moment());
}

void JobTableModel::findColumnsInUse() {
    using enum series::JobField;
    m_unused = {User, Queue, Priority, Requested, Preemptions, Moves, Span};
    if (!m_run) return;
    const RunSetup& setup = m_run.setup();
    const auto anyJob = [&](const auto& has) {
        return std::ranges::any_of(setup.workload->jobs, has);
    };
    if (!setup.workload->users.names().empty()) m_unused.erase(User);
    if (!setup.workload->queues.names().empty()) m_unused.erase(Queue);
    if (anyJob([](const Job& job) { return job.owner.priority != 0; })) m_unused.erase(Priority);
    if (anyJob([](const Job& job) { return job.requested > Time::zero(); }))
        m_unused.erase(Requested);
    if (setup.mayPreempt()) m_unused.erase(Preemptions);
    if (setup.mayMoveJobs()) m_unused.erase(Moves);
    if (!setup.machine->groups().empty()) m_unused.erase(Span);
}

QString JobTableModel::stateText(JobId job, const series::JobStatus& status) const {
    if (std::ranges::count(m_moves, job, &JobMove::job) > 0) return "moving";
    if (status.state == series::JobState::Killed &&
        m_run.series->history().steps()[status.since - 1].timesOut())
        return "timeout";
    return kJobStateWords[static_cast<int>(status.state)];
}

QString JobTableModel::cellText(JobId job, series::JobField field) const {
    using enum series::JobField;
    const Workload& workload = m_run.snapshot->workload();
    const series::JobStatus status = statusOf(job);
    const auto clock = [this](std::optional<Time> time) {
        if (!time) return QString();
        // Always with seconds, so that the column lines up.
        const QString text = QString::fromStdString(clockText(m_run.setup(), *time));
        return text.count(':') == 1 ? QString(text + ":00") : text;
    };
    const auto count = [](int times) { return times > 0 ? QString::number(times) : QString(); };
    switch (field) {
    case Name: {
        const std::string title(workload.titleOf(job));
        return QString::fromStdString(workload[job].name + (title.empty() ? "" : " " + title));
    }
    case Shape: return plot::shapeText(workload.requestOf(job));
    case State: return stateText(job, status);
    case Wait:
        return status.state == series::JobState::Future ? QString() : narrowSpanText(status.wait);
    case Submit: return clock(workload[job].submit);
    case Start: return clock(status.start);
    case RunTime: return status.start ? narrowSpanText(status.held) : QString();
    case End: return clock(status.end);
    case Estimate: return narrowSpanText(workload[job].estimate);
    case User: return qText(workload.users[workload[job].owner.user]);
    case Queue: return qText(workload.queues[workload[job].owner.queue]);
    case Priority: return plot::countText(workload[job].owner.priority);
    case Requested:
        return workload[job].requested > Time::zero() ? narrowSpanText(workload[job].requested)
                                                      : QString();
    case Stops: return count(status.stops);
    case Preemptions: return count(status.preemptions);
    case Moves: return count(status.moves);
    case Span:
        return count(series::spanOfJob(*m_run.series, job, m_run.snapshot->step).value_or(0));
    }
    return {};
}

QString JobTableModel::hoverText(JobId job) const {
    const Job& spec = m_run.snapshot->workload()[job];
    const Request& request = m_run.snapshot->workload().requestOf(job);
    QString text = "<p style='white-space:pre'><b>Job " + htmlText(spec.name) + "</b>";
    text += plot::ownerLines(m_run.snapshot->workload(), job);
    text += "<br>Asks for " + htmlText(counted(spec.size, m_run.snapshot->machine().unitNoun()));
    if (!request.shape.empty()) text += ", as a " + htmlText(requestText(request));
    if (request.slotsPerHost > 0) text += ": " + htmlText(requestText(request));
    if (m_run.snapshot->head == job) text += "<br>First in the queue";
    const series::JobStatus status = statusOf(job);
    if (status.stops > 0) text += "<br>Stopped by " + htmlText(counted(status.stops, "failure"));
    if (status.preemptions > 0)
        text += "<br>Preempted " + htmlText(counted(status.preemptions, "time"));
    if (status.moves > 0) text += "<br>Moved " + htmlText(counted(status.moves, "time"));
    return text + "</p>";
}

QVariant JobTableModel::data(const QModelIndex& index, int role) const {
    const JobId job = jobIn(index.row());
    const auto field = static_cast<series::JobField>(index.column());
    if (role == Qt::DisplayRole) return cellText(job, field);
    if (role == Qt::ToolTipRole) return hoverText(job);
    if (role == Qt::TextAlignmentRole) return jobColumnAlignment(index.column());
    if (role == Qt::DecorationRole && field == series::JobField::Name)
        return jobColour(*m_run.snapshot, job);
    if (role == Qt::ForegroundRole && field == series::JobField::State)
        return jobStateInk(statusOf(job));
    return {};
}

QVariant JobTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::ToolTipRole) return kJobColumns[section].help;
    if (role == Qt::TextAlignmentRole) return jobColumnAlignment(section);
    if (role != Qt::DisplayRole) return {};
    const bool shapeless =
        m_run && !m_run.snapshot->machine().wiresJobs() &&
        std::ranges::all_of(m_run.snapshot->workload().requests,
                            [](const Request& each) { return each.shape.empty(); });
    if (shapeless && section == static_cast<int>(series::JobField::Shape)) return "Size";
    return kJobColumns[section].title;
}

} // namespace toroscope
