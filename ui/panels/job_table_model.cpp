#include "ui/panels/job_table_model.h"

#include "core/base/phrases.h"
#include "core/engine/clock_text.h"
#include "ui/model/qt_text.h"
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
    JobColumn{"Submit", "When it joins the queue", kWidestClock, true},
    JobColumn{"Start", "When it first started", kWidestClock, true},
    JobColumn{"Run time", "How long it has run so far", kWidestSpan, true},
    JobColumn{"End", "When it finished or was killed", kWidestClock, true},
    JobColumn{"Estimate", "The run time that the scheduler expects", kWidestSpan, true},
    JobColumn{"Stops", "How often a failure has sent it back to the queue", "00", true},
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
    switch (field) {
    case Name: {
        const std::string title(workload.titleOf(job));
        return QString::fromStdString(workload[job].name + (title.empty() ? "" : " " + title));
    }
    case Shape: return plot::shapeText(workload.requestOf(job));
    case State: return kJobStateWords[static_cast<int>(status.state)];
    case Wait:
        return status.state == series::JobState::Future ? QString() : narrowSpanText(status.wait);
    case Submit: return clock(workload[job].submit);
    case Start: return clock(status.start);
    case RunTime: return status.start ? narrowSpanText(status.held) : QString();
    case End: return clock(status.end);
    case Estimate: return narrowSpanText(workload[job].estimate);
    case Stops: return status.stops > 0 ? QString::number(status.stops) : QString();
    }
    return {};
}

QString JobTableModel::hoverText(JobId job) const {
    const Job& spec = m_run.snapshot->workload()[job];
    const Request& request = m_run.snapshot->workload().requestOf(job);
    QString text = "<p style='white-space:pre'><b>Job " + htmlText(spec.name) + "</b>";
    if (const auto title = m_run.snapshot->workload().titleOf(job); !title.empty())
        text += "<br>" + htmlText(title);
    text += "<br>Asks for " + htmlText(counted(spec.size, "unit"));
    if (!request.shape.empty()) text += ", as a " + htmlText(requestText(request));
    if (m_run.snapshot->head == job) text += "<br>First in the queue";
    if (const int stops = statusOf(job).stops; stops > 0)
        text += "<br>Stopped by " + htmlText(counted(stops, "failure"));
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
