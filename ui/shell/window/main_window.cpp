#include "ui/shell/window/main_window.h"

#include "core/base/phrases.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/experiments_page.h"
#include "ui/features/lesson/lesson_menu.h"
#include "ui/features/lesson/lesson_workshop.h"
#include "ui/features/netlab/network_lab.h"
#include "ui/features/program/program_panel.h"
#include "ui/features/program/program_strip.h"
#include "ui/features/puzzle/homework_menu.h"
#include "ui/model/background.h"
#include "ui/model/qt_text.h"
#include "ui/panels/breakpoints_panel.h"
#include "ui/panels/compare_panel.h"
#include "ui/panels/decision_panel.h"
#include "ui/panels/failures_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/job_table.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/walk_panel.h"
#include "ui/shell/export/export_dialog.h"
#include "ui/shell/recovery/recovery.h"
#include "ui/shell/recovery/study_work.h"
#include "ui/shell/window/banner.h"
#include "ui/shell/window/compact_layout.h"
#include "ui/shell/window/context_menus.h"
#include "ui/shell/window/failure_tools.h"
#include "ui/shell/window/file_menu.h"
#include "ui/shell/window/help_menu.h"
#include "ui/shell/window/layout_memory.h"
#include "ui/shell/window/machine_area.h"
#include "ui/shell/window/pages.h"
#include "ui/shell/window/pane_menu.h"
#include "ui/shell/window/presenter.h"
#include "ui/shell/window/run_controls.h"
#include "ui/shell/window/save_key.h"
#include "ui/shell/window/status_line.h"
#include "ui/shell/window/view_memory.h"
#include "ui/shell/window/what_if_menu.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/charts/timeline_bar.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/look/look_menu.h"
#include "ui/views/pane/run_pane.h"
#include "ui/views/scene/machine_view.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/flat_tabs.h"
#include "ui/widgets/keys/focus_order.h"
#include "ui/widgets/keys/keyboard_navigation.h"
#include "ui/widgets/screen_fit.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QStackedWidget>
#include <QTabWidget>

#include <algorithm>
#include <functional>

namespace toroscope {
namespace {

QSplitter* splitterOf(const char* name, Qt::Orientation orientation, const QList<QWidget*>& parts,
                      const QList<int>& sizes, int stretchy) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    for (QWidget* part : parts)
        splitter->addWidget(part);
    for (int index = 0; index < parts.size(); ++index)
        splitter->setStretchFactor(index, index == stretchy ? 1 : 0);
    splitter->setCollapsible(stretchy, false);
    splitter->setSizes(sizes);
    return splitter;
}

QWidget* decisionPages(Workspace* workspace, WalkPanel* walk) {
    auto* pages = new QStackedWidget;
    pages->addWidget(new DecisionPanel(workspace));
    pages->addWidget(walk);
    QObject::connect(&workspace->run, &RunModel::replaced, pages, [=] {
        pages->setCurrentIndex(workspace->run.shown()->setup->allocator->asGrid() != nullptr ? 1
                                                                                             : 0);
    });
    return pages;
}

std::optional<QString> droppedFile(const QMimeData& data) {
    const QList<QUrl> urls = data.urls();
    if (urls.empty() || !urls.front().isLocalFile()) return std::nullopt;
    return urls.front().toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : m_banner(new Banner), m_files(new FileMenu(&m_workspace, menuBar(), this)) {
    setAcceptDrops(true);
    m_keys = new KeyboardNavigation(this);
    new DialogFitter(this);
    QMenu* runMenu = menuBar()->addMenu("&Run");
    addToolBar(m_parts.controls = new RunControls(&m_workspace, runMenu));
    QMenu* whatIfMenu = menuBar()->addMenu("&What if");
    QMenu* viewMenu = menuBar()->addMenu("&View");
    auto* lessons = m_parts.lessons = new LessonMenu(
        &m_workspace, this, m_parts.stage, [this](const auto& go) { m_files->beforeOpening(go); });
    connect(m_files, &FileMenu::lessonChosen, lessons, &LessonMenu::open);
    auto* homework = new HomeworkMenu(&m_workspace, lessons->menu(), this);
    lessons->offerPuzzle(homework->puzzleCommand());
    adopt(new StudyWork(&m_workspace, [this](const auto& go) { m_files->afterSaving(go); }, this));
    adopt(lessons->workshop());
    addGuard(lessons->fileGuard());
    adopt(homework);
    connect(&m_workspace, &Workspace::studyWanted, this, [this](const Study& study) {
        const std::string name = idFromTitle(study.scenario().title);
        m_files->beforeOpening([this, study, name] {
            m_workspace.session.openStudy(study, name.empty() ? "untitled" : qText(name));
        });
    });
    QMenu* windowMenu = menuBar()->addMenu("Wi&ndow");
    m_parts.pages = new Pages(menuBar(), windowMenu);
    addHelpMenu(this);
    auto* status = new StatusLine(&m_workspace);
    setStatusBar(status);

    auto* area = m_parts.area = new MachineArea(&m_workspace, viewMenu);
    const auto* whatIf = new WhatIfMenu(&m_workspace, whatIfMenu, area, this);
    m_parts.weakSpots = whatIf->failureTools().weakSpots();
    m_timeViews.push_back(area->gantt());
    auto* upper = m_parts.columns =
        splitterOf("columns", Qt::Horizontal,
                   {makeLeftSide(viewMenu), area, makePanels(whatIf->failureTools().buttons())},
                   {280, 740, 340}, 1);
    auto* central = new QWidget;
    auto* layout = new QVBoxLayout(central);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_banner);
    layout->addWidget(new ProgramStrip(&m_workspace));
    layout->addWidget(m_parts.pages, 1);
    setCentralWidget(central);
    auto* rows = m_parts.rows =
        splitterOf("rows", Qt::Vertical, {upper, makeBottom(runMenu, viewMenu)},
                   {530, CompactLayout::kUsualChartsHeight}, 0);
    addPages(rows, {runMenu, whatIfMenu, viewMenu}, &status->counts());
    new CompactLayout(this, upper->widget(0), rows, m_parts.stage.chartsShown);
    followSession();
    addSaveKey(m_parts.pages, &lessons->player(), *homework, m_files->commands());
    new ViewMemory(&m_workspace, m_parts, this);
    resize(1366, 768);
    windowMenu->addSeparator();
    addLookMenu(windowMenu);
    addPaneMenu(windowMenu, this, m_keys);
    auto* presenter = new Presenter(&m_workspace, this, m_parts, windowMenu);
    m_parts.present = presenter->command();
    m_parts.stage.setPresented = std::bind_front(&Presenter::setPresented, presenter);
    addExport();
    m_layoutMemory = new LayoutMemory(this, m_parts, windowMenu);
    area->pane()->machineView().setFocus();
}

// Widgets would otherwise outlive the workspace that they listen to.
MainWindow::~MainWindow() {
    m_workspace.session.programs().close(); // a panel waits for its thread, which may wait for one
    delete std::exchange(m_keys, nullptr);
    delete takeCentralWidget();
}

void MainWindow::addPages(QWidget* machine, const QList<QMenu*>& machineMenus, QWidget* counts) {
    m_parts.pages->add("Machine", "Watch jobs being placed, and ask why",
                       [machine] { return machine; });
    m_parts.pages->add("Network lab", "Compare topologies, price them, and watch messages move",
                       [this] {
                           m_parts.lab = new NetworkLab(&m_workspace);
                           adopt(m_parts.lab->prices());
                           return scrollingIfCramped(m_parts.lab);
                       });
    m_parts.pages->add("Experiments",
                       "Sweep settings, and see which is better and how sure that is", [this] {
                           auto* page = new ExperimentsPage(&m_workspace);
                           page->model().setPrograms(m_workspace.session.programs().host());
                           adopt(page);
                           return page;
                       });
    connect(m_files, &FileMenu::experimentChosen, this, &MainWindow::openExperiment);
    connect(m_files, &FileMenu::experimentSaveWanted, this, [this] {
        static_cast<ExperimentsPage*>(m_parts.pages->turnTo(Pages::Page::Experiments))->saveSetup();
    });
    connect(m_parts.pages, &Pages::turned, this, [this, machineMenus, counts](Pages::Page page) {
        const bool onMachine = page == Pages::Page::Machine;
        for (QMenu* menu : machineMenus)
            menu->menuAction()->setEnabled(onMachine);
        m_parts.controls->setVisible(onMachine);
        counts->setVisible(onMachine);
        if (onMachine) return;
        m_parts.lessons->setWelcomeShown(false);
        if (m_workspace.run.frame().activity == Activity::Playing)
            m_workspace.run.send(command::Pause{});
    });
}

void MainWindow::openExperiment(const QString& path) {
    static_cast<ExperimentsPage*>(m_parts.pages->turnTo(Pages::Page::Experiments))
        ->open(pathOf(path));
}

void MainWindow::addExport() {
    const MachineArea& area = *m_parts.area;
    m_exportSource = std::make_unique<ExportSource>(
        ExportSource{*this, m_workspace, *this, *area.pane(), *area.otherPane(), *area.line(),
                     *area.gantt(), *m_parts.charts, *m_parts.walk, [this] { return isSettled(); },
                     [this] { finishPictures(); }});
    connect(m_files, &FileMenu::exportWanted, this, [this] {
        if (m_exportDialog == nullptr) m_exportDialog = new ExportDialog(*m_exportSource);
        m_exportDialog->ask(m_parts.pages->page() == Pages::Page::Machine);
    });
}

void MainWindow::adopt(UnsavedWork* work) {
    addGuard(work->fileGuard());
    m_work.push_back(work);
    std::ranges::sort(m_work, {}, &UnsavedWork::workKind);
    if (m_recovery != nullptr) m_recovery->keepCopiesOf(work);
}

Recovery& MainWindow::keepCopiesIn(const QString& folder) {
    m_recovery = new Recovery(&m_workspace, this, folder, [this](WorkKind kind) {
        if (kind == WorkKind::Prices) m_parts.pages->turnTo(Pages::Page::NetworkLab);
        if (kind == WorkKind::Experiment) m_parts.pages->turnTo(Pages::Page::Experiments);
    });
    for (UnsavedWork* work : m_work)
        m_recovery->keepCopiesOf(work);
    connect(this, &MainWindow::closed, m_recovery, &Recovery::finish);

    const auto look = [this] {
        if (!m_recovery->offer()) emit m_workspace.notice("There is no unsaved work to recover.");
    };
    const FileMenu::Commands& files = m_files->commands();
    files.menu->insertAction(files.importJobs,
                             addCommand(files.menu, "recover", "Recover &unsaved work…", {}, look,
                                        "Get back what was unsaved when Toroscope last stopped"));
    return *m_recovery;
}

QWidget* MainWindow::makeLeftSide(QMenu* viewMenu) {
    auto* jobs = new JobTable(&m_workspace.selection);
    connect(&m_workspace.run, &RunModel::frameChanged, jobs,
            [this, jobs] { jobs->setSnapshots(m_workspace.run.shown(), nullptr); });
    connect(&m_workspace.session, &Session::opened, jobs, &JobTable::clearFind);
    connect(jobs, &JobTable::jobActivated, this, [this](JobId job) {
        if (m_workspace.run.shown()->find(job) != nullptr) {
            m_workspace.showDecisionOf(job);
        } else {
            emit m_workspace.panelWanted(Workspace::Panel::Details);
        }
    });
    connect(jobs, &JobTable::contextMenuWanted, this, [this](JobId job, QPoint global) {
        showContextMenu(&m_workspace, job, std::nullopt, global, this);
    });
    addCommand(viewMenu, "find job", "Find a job", QKeySequence::Find,
               [jobs] { jobs->focusFind(); });
    m_timeViews.push_back(jobs);
    m_parts.stage.jobs = jobs;
    m_parts.stage.settings = new SettingsForm(&m_workspace.session);
    QSplitter* side =
        splitterOf("left side", Qt::Vertical, {m_parts.stage.settings, jobs}, {290, 240}, 1);
    side->setStretchFactor(0, 1);
    return m_parts.stage.leftSide = side;
}

QWidget* MainWindow::makePanels(const QList<QAction*>& failureTools) {
    auto* tabs = m_parts.panels = new QTabWidget;
    makeTabsFlat(*tabs, "panels", 4);
    tabs->setUsesScrollButtons(false);
    // In the order of Workspace::Panel.
    tabs->addTab(new Inspector(&m_workspace), "Details");
    m_parts.walk = new WalkPanel(&m_workspace);
    connect(m_parts.walk, &WalkPanel::pagingStepChanged, &m_parts.area->pane()->gridView(),
            &GridView::setPagingStep);
    tabs->addTab(decisionPages(&m_workspace, m_parts.walk), "Decision");
    tabs->addTab(new BreakpointsPanel(&m_workspace), "Breakpoints");
    tabs->addTab(new FailuresPanel(&m_workspace, failureTools), "Failures");
    tabs->addTab(new ComparePanel(&m_workspace), "Compare");
    connect(&m_workspace, &Workspace::panelWanted, tabs,
            [tabs](Workspace::Panel panel) { tabs->setCurrentIndex(static_cast<int>(panel)); });
    return m_parts.stage.panels = tabs;
}

QWidget* MainWindow::makeBottom(QMenu* runMenu, QMenu* viewMenu) {
    auto* timeline = new TimelineBar;
    auto* charts = m_parts.charts = new ChartStrip(&m_workspace.selection);
    m_timeViews.insert(m_timeViews.end(), {timeline, charts});
    const auto seek = [this](Time time) { m_workspace.run.send(command::SeekTime{time}); };
    connect(timeline, &TimelineBar::timeClicked, this, seek);
    connect(charts, &ChartStrip::timeClicked, this, seek);
    connect(&m_workspace.run, &RunModel::frameChanged, charts, [this, timeline, charts] {
        const Frame& frame = m_workspace.run.frame();
        timeline->setSnapshots(frame.shown, frame.other);
        charts->setSnapshots(frame.shown, frame.other);
    });
    connect(&m_workspace.session, &Session::changed, charts, [this, charts] {
        const Study& study = m_workspace.session.study();
        if (study.beside)
            charts->setRunNames(qText(study.branches[study.shown].name),
                                qText(study.branches[*study.beside].name));
    });
    connect(&m_workspace.run, &RunModel::breakpointsChanged, timeline, [this, timeline] {
        std::vector<Time> times;
        for (const Breakpoint& breakpoint : m_workspace.run.breakpoints())
            if (breakpoint.kind == Breakpoint::Kind::AtTime) times.push_back(breakpoint.time);
        timeline->setBreakTimes(std::move(times));
    });
    QAction* shown = m_parts.stage.chartsShown = addSwitch(
        viewMenu, "charts shown", "Charts", {}, [] {}, "Show the charts below the timeline");
    shown->setChecked(true);
    connect(shown, &QAction::toggled, charts, &QWidget::setVisible);
    m_parts.fragmentation =
        addSwitch(viewMenu, "fragmentation", "Fragmentation chart", {}, [charts, shown](bool on) {
            charts->setFragmentationShown(on);
            if (on) shown->setChecked(true);
        });
    // Less than they like, so that they never hold a window off a low screen.
    charts->setMinimumHeight(40);

    auto* bottom = m_parts.stage.bottom = new QWidget;
    auto* overTime = new QVBoxLayout;
    overTime->addWidget(timeline);
    overTime->addWidget(charts, 1);
    auto* layout = new QHBoxLayout(bottom);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->setSizeConstraint(QLayout::SetMinAndMaxSize); // shrinks to a lone timeline
    layout->addLayout(overTime, 2);
    layout->addWidget(new ProgramPanel(&m_workspace, runMenu), 1);
    return bottom;
}

void MainWindow::rememberUser() {
    m_layoutMemory->recall();
    m_files->keepRecentFiles();
}

void MainWindow::followSession() {
    Session* session = &m_workspace.session;
    connect(session, &Session::changed, this, [this, session] {
        setWindowTitle(QString(session->name()).replace("[*]", "[*][*]") + "[*] – Toroscope");
        setWindowModified(session->isModified());
        m_banner->dropProblem();
    });
    connect(session, &Session::opened, this, [this] { m_banner->hide(); });
    connect(session, &Session::warned, this,
            [this](const QString& text) { m_banner->say(Banner::Tone::Warning, text); });
    connect(session, &Session::warningLapsed, m_banner, &Banner::dropWarning);
    connect(session, &Session::remedyOffered, this, [this](int events) {
        m_banner->offer("Drop " + qText(counted(events, "event")) + " and go ahead");
    });
    connect(m_banner, &Banner::remedyTaken, session, &Session::applyRemedy);
    connect(&m_workspace, &Workspace::problem, this,
            [this](const QString& text) { m_banner->say(Banner::Tone::Problem, text); });
    connect(&m_workspace.run, &RunModel::crashed, this, [this](const QString& text) {
        m_banner->say(Banner::Tone::Problem,
                      "The simulation stopped: " + text + ". You can still save, or undo.");
    });
}

bool MainWindow::isSettled() const {
    return !m_workspace.session.isLoading() && m_workspace.run.isSettled() &&
           Background::allAreIdle();
}

void MainWindow::finishPictures() {
    for (TimeView* view : m_timeViews)
        if (view->isVisible()) view->makeCurrent();
    m_parts.area->settle();
    if (m_parts.lab != nullptr) m_parts.lab->settle();
}

QImage MainWindow::picture() {
    finishPictures();
    return grab().toImage();
}

bool MainWindow::focusNextPrevChild(bool next) {
    if (m_keys == nullptr || !m_keys->keysLead()) return QMainWindow::focusNextPrevChild(next);
    QWidget* control = nextControl(*this, m_keys->place(), next);
    m_keys->moveFocusTo(control, next);
    return control != nullptr;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_mayClose || std::ranges::none_of(m_work, &UnsavedWork::isUnsaved)) {
        emit closed();
        return;
    }
    event->ignore();
    afterSavingAll(m_work, [this] {
        m_mayClose = true;
        close();
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (droppedFile(*event->mimeData())) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (const auto path = droppedFile(*event->mimeData())) m_files->open(*path);
}

} // namespace toroscope
