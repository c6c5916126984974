#include "ui/shell/window/work_progress.h"

#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QProgressBar>

namespace toroscope {

WorkProgress::WorkProgress(Workspace* workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_work(new QLabel), m_progress(new QProgressBar),
      m_cancel(pushButton("cancel work", "Cancel", {}, [this] { cancel(); })) {
    described(m_progress, "progress", "Progress");
    m_progress->setFixedSize(70, 14);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    rowLayout({m_work, m_progress, m_cancel}, {.owner = this, .margins = kNoMargins});
    connect(&workspace->session, &Session::loadingChanged, this, &WorkProgress::refresh);
    connect(&workspace->run, &RunModel::frameChanged, this, &WorkProgress::refresh);
    refresh();
}

void WorkProgress::refresh() {
    const Frame& frame = m_workspace->run.frame();
    const bool loading = m_workspace->session.isLoading();
    const bool travelling = frame.activity == Activity::Travelling;
    const bool busy = loading || travelling || frame.lookingAhead;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_work, m_progress, m_cancel})
        widget->setVisible(busy);
    // At once, so that the sentence beside it has the room.
    setMaximumWidth(busy ? QWIDGETSIZE_MAX : 0);
    if (!busy) return;
    m_work->setText(loading ? "Loading" : travelling ? "Running" : "Simulating ahead");
    m_progress->setRange(0, loading ? 0 : 100);
    double done = frame.simulated;
    if (!loading && done == 1)
        done = static_cast<double>(frame.shown->step) / frame.shown->history.steps().size();
    m_progress->setValue(static_cast<int>(100 * done));
}

void WorkProgress::cancel() {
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
