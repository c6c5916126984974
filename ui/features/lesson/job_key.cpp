#include "ui/features/lesson/job_key.h"

#include "core/analysis/explain/job_life.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/model/run_model.h"

namespace toroscope {
namespace {

QString jobKeyRow(const Snapshot& shown, JobId id) {
    const JobLife::State state = JobLife(shown.history, id, shown.step).state;
    const Job& job = shown.workload()[id];
    const RunningJob* running = shown.find(id);
    const int unasked = running != nullptr ? running->placement->unitCount - job.size : 0;
    constexpr int kMostSquares = 16;
    const bool many = job.size + unasked > kMostSquares;
    const QString squares = many ? "■" : QString(job.size, u'■') + QString(unasked, u'□');
    // In the order of JobLife::State.
    constexpr std::array kStates{"comes later", "<b>waiting</b>", "running", "finished", "killed"};
    constexpr int kLongestName = 12;
    return "<tr><td>Job " + qText(job.name).left(kLongestName).toHtmlEscaped() +
           "&nbsp;</td><td><span style='color: " + jobColour(shown, id).name() + "'>" + squares +
           "</span>" + (many ? " × " + QString::number(job.size) : QString()) + "&nbsp;</td><td>" +
           kStates[static_cast<int>(state)] +
           (unasked > 0 ? QString(", %1 not used").arg(unasked) : QString()) + "</td></tr>";
}

} // namespace

JobKey::JobKey(const RunModel* run) : m_run(run) {
    setObjectName("job key");
    setTextFormat(Qt::RichText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(run, &RunModel::glanceDue, this, [this] {
        if (isVisible()) refresh();
    });
    onLookChange(this, [this] { refresh(); });
}

void JobKey::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void JobKey::refresh() {
    constexpr std::size_t kMostJobs = 8;
    const SnapshotPtr& shown = m_run->shown();
    const std::size_t jobs = shown ? shown->workload().jobs.size() : 0;
    QString rows;
    for (std::size_t job = 0; jobs <= kMostJobs && job < jobs; ++job)
        rows += jobKeyRow(*shown, static_cast<JobId>(job));
    setText(rows.isEmpty() ? rows : "<table style='font-size: large'>" + rows + "</table>");
}

} // namespace toroscope
