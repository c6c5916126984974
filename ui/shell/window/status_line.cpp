#include "ui/shell/window/status_line.h"

#include "core/base/text.h"
#include "core/report/report.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"

#include <QProgressBar>

namespace toroscope {

StatusLine::StatusLine(Workspace* workspace, QWidget* parent)
    : QStatusBar(parent), m_workspace(workspace), m_counts(new QLabel), m_work(new QLabel),
      m_progress(new QProgressBar),
      m_cancel(pushButton("cancel work", "Cancel", {}, [this] { cancel(); })) {
    setSizeGripEnabled(false);
    setContentsMargins(4, 0, 8, 0);
    m_counts->setObjectName("counts");
    m_counts->setIndent(16);
    m_counts->setToolTip(
        "Skipped records never ran in the log; rejected jobs cannot fit this machine. "
        "Details lists the reasons while nothing is selected.");
    m_progress->setObjectName("progress");
    m_progress->setAccessibleName("Progress");
    m_progress->setFixedSize(140, 14);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_work, m_progress, m_cancel, m_counts})
        addPermanentWidget(widget);
    followLook(this, [this] {
        m_cancel->setFixedHeight(fontMetrics().height() + 2);
        setFixedHeight(fontMetrics().height() + 9);
    });

    constexpr int kNoticeMs = 15'000;
    connect(workspace, &Workspace::notice, this, [this](const QString& text) {
        showMessage(text, kNoticeMs);
        m_keepsNotice = m_workspace->session.isLoading();
    });
    connect(&workspace->session, &Session::changed, this, [this] {
        if (!std::exchange(m_keepsNotice, false)) clearMessage();
    });
    connect(&workspace->session, &Session::loadingChanged, this, &StatusLine::refresh);
    connect(&workspace->run, &RunModel::frameChanged, this, &StatusLine::refresh);
    connect(&workspace->run, &RunModel::replaced, this, &StatusLine::count);
    refresh();
}

void StatusLine::count() {
    const Workload& workload = m_workspace->run.shown()->workload();
    const int skipped = skippedCount(workload);
    QString text = qText(withCommas(std::ssize(workload.jobs))) +
                   (workload.jobs.size() == 1 ? " job" : " jobs");
    if (skipped > 0) text += ", " + qText(withCommas(skipped)) + " skipped";
    if (!workload.rejected.empty())
        text += ", <b>" + qText(withCommas(std::ssize(workload.rejected))) + " rejected</b>";
    m_counts->setText(text);
}

void StatusLine::refresh() {
    const Frame& frame = m_workspace->run.frame();
    const bool loading = m_workspace->session.isLoading();
    const bool travelling = frame.activity == Activity::Travelling;
    const bool busy = loading || travelling || frame.lookingAhead;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_work, m_progress, m_cancel})
        widget->setVisible(busy);
    if (!busy) return;
    m_work->setText(loading ? "Loading" : travelling ? "Running" : "Simulating ahead");
    m_progress->setRange(0, loading ? 0 : 100);
    double done = frame.simulated;
    if (!loading && done == 1)
        done = static_cast<double>(frame.shown->step) / frame.shown->history.steps().size();
    m_progress->setValue(static_cast<int>(100 * done));
}

void StatusLine::cancel() {
    RunModel& run = m_workspace->run;
    if (m_workspace->session.isLoading()) {
        run.cancelLoading();
        return;
    }
    run.send(command::LookAhead{false});
    emit m_workspace->notice("Cancelled. Run to the end for the whole run's figures.");
    if (run.frame().activity == Activity::Travelling) run.send(command::Pause{});
}

} // namespace toroscope
