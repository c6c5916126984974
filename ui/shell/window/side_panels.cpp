#include "ui/shell/window/side_panels.h"

#include "ui/model/workspace.h"
#include "ui/panels/blame_panel.h"
#include "ui/panels/breakpoints_panel.h"
#include "ui/panels/decision_panel.h"
#include "ui/panels/failures_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/job_table.h"
#include "ui/panels/run_figures_panel.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/walk_panel.h"
#include "ui/panels/what_if/compare_panel.h"
#include "ui/shell/window/context_menus.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/flat_tabs.h"
#include "ui/widgets/sharing_splitter.h"

#include <QTabWidget>

namespace toroscope {

SidePanels::SidePanels(Workspace* workspace, const QList<QAction*>& failureTools, QMenu* viewMenu)
    : m_workspace(workspace), m_tabs(new QTabWidget), m_jobs(new JobTable(&workspace->selection)),
      m_inspector(new Inspector(workspace)), m_decisions(new QStackedWidget),
      m_walk(new WalkPanel(workspace)),
      m_allSettings(addSwitch(
          viewMenu, "all settings", "All settings", {"Ctrl+,"},
          [this](bool on) { setCurrentIndex(on ? 1 : 0); }, "Show or hide every setting")) {
    m_allSettings->setIconText("All settings…");
    m_decisions->addWidget(new DecisionPanel(workspace));
    m_decisions->addWidget(m_walk);
    connect(&workspace->run, &RunModel::replaced, this, [this] {
        const bool walks = m_workspace->run.shown()->setup->allocator->stepwise() != nullptr;
        m_decisions->setCurrentIndex(walks ? 1 : 0);
    });

    makeTabsFlat(*m_tabs, "panels", 5);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->tabBar()->setAccessibleName("Panels");
    // In the order of Workspace::Panel.
    m_tabs->addTab(makeDetails(viewMenu), "Details");
    m_tabs->addTab(m_decisions, "Decision");
    m_tabs->addTab(m_breakpoints = new BreakpointsPanel(workspace), "Breakpoints");
    m_tabs->addTab(new FailuresPanel(workspace, failureTools), "Failures");
    m_tabs->addTab(new ComparePanel(workspace), "Compare");
    m_tabs->addTab(new BlamePanel(workspace), "Blame");
    m_tabs->addTab(new RunFiguresPanel(&workspace->run), "Figures");
    addWidget(m_tabs);
    addWidget(new SettingsForm(&workspace->session));

    connect(workspace, &Workspace::panelWanted, this,
            [this](Workspace::Panel panel) { turnTo(static_cast<int>(panel)); });
    freeHiddenTabs();
    connect(m_tabs, &QTabWidget::currentChanged, this, &SidePanels::freeHiddenTabs);
    connect(m_tabs, &QTabWidget::currentChanged, this, &SidePanels::pageChanged);
    connect(m_decisions, &QStackedWidget::currentChanged, this, &SidePanels::pageChanged);
    connect(this, &QStackedWidget::currentChanged, this, &SidePanels::pageChanged);
}

QWidget* SidePanels::makeDetails(QMenu* viewMenu) {
    connect(&m_workspace->run, &RunModel::frameChanged, m_jobs,
            [this] { m_jobs->setSnapshots(m_workspace->run.shown(), nullptr); });
    connect(&m_workspace->session, &Session::opened, m_jobs, &JobTable::clearFind);
    connect(m_jobs, &JobTable::jobActivated, this, [this](JobId job) {
        if (m_workspace->run.shown()->find(job) != nullptr) m_workspace->showDecisionOf(job);
    });
    connect(m_jobs, &JobTable::contextMenuWanted, this, [this](JobId job, QPoint global) {
        showContextMenu(m_workspace, job, std::nullopt, global, window());
    });
    addCommand(viewMenu, "find job", "Find a job", QKeySequence::Find, [this] {
        turnTo(0);
        m_jobs->focusFind();
    });
    m_details = new SharingSplitter(
        "jobs and details", Qt::Horizontal, {m_jobs, m_inspector}, [this](int room) {
            // The table's first four columns, or three.
            const int line = fontMetrics().height();
            const int table = m_details->orientation() == Qt::Vertical ? 2 * room / 5
                              : room >= 40 * line                      ? 20 * line
                                                                       : 15 * line;
            return QList{table, room - table};
        });
    // It may be too narrow for the two side by side, and then stacks them.
    m_details->setMinimumWidth(1);
    m_jobs->setMinimumHeight(70);
    return m_details;
}

// A page that is out of sight must not hold the window's height up.
void SidePanels::freeHiddenTabs() {
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        m_tabs->widget(tab)->setSizePolicy(QSizePolicy::Preferred, tab == m_tabs->currentIndex()
                                                                       ? QSizePolicy::Preferred
                                                                       : QSizePolicy::Ignored);
}

void SidePanels::turnTo(int tab) {
    if (m_offersTabs) m_allSettings->setChecked(false);
    m_tabs->setCurrentIndex(tab);
}

bool SidePanels::wantsHeight() const {
    return currentWidget() != m_tabs || m_tabs->currentWidget() != m_details ||
           m_details->orientation() == Qt::Vertical;
}

bool SidePanels::showsWalk() const {
    return m_tabs->currentWidget() == m_decisions && m_decisions->currentWidget() == m_walk;
}

void SidePanels::offer(bool jobs, bool panels) {
    m_offersTabs = jobs || panels;
    m_jobs->setVisible(jobs);
    m_inspector->setVisible(panels);
    m_tabs->tabBar()->setVisible(panels);
    m_tabs->setUsesScrollButtons(!panels); // or hidden tabs would still hold the width up
    if (jobs && !panels) m_tabs->setCurrentIndex(0);
}

void SidePanels::resizeEvent(QResizeEvent* event) {
    QStackedWidget::resizeEvent(event);
    const bool isNarrow = width() < 33 * fontMetrics().height();
    const auto orientation = isNarrow ? Qt::Vertical : Qt::Horizontal;
    if (orientation == m_details->orientation()) return;
    m_details->setOrientation(orientation);
    m_details->setChosenSizes({});
    // Queued, since the splitter that holds this is in the middle of placing it.
    QMetaObject::invokeMethod(this, &SidePanels::pageChanged, Qt::QueuedConnection);
}

} // namespace toroscope
