#include "ui/shell/window/main_window.h"

#include "core/base/phrases.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/features/assignment/assignment_menu.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/experiments_page.h"
#include "ui/features/lesson/lesson_menu.h"
#include "ui/features/lesson/lesson_workshop.h"
#include "ui/features/netlab/network_lab.h"
#include "ui/features/program/program_strip.h"
#include "ui/features/puzzle/homework_book.h"
#include "ui/features/puzzle/homework_menu.h"
#include "ui/model/background.h"
#include "ui/model/qt_text.h"
#include "ui/panels/walk_panel.h"
#include "ui/shell/export/export_dialog.h"
#include "ui/shell/handout/handout_command.h"
#include "ui/shell/recovery/recovery.h"
#include "ui/shell/recovery/study_work.h"
#include "ui/shell/window/answer_lock.h"
#include "ui/shell/window/banner.h"
#include "ui/shell/window/failure_tools.h"
#include "ui/shell/window/file_menu.h"
#include "ui/shell/window/help_menu.h"
#include "ui/shell/window/layout_memory.h"
#include "ui/shell/window/machine_area.h"
#include "ui/shell/window/machine_page.h"
#include "ui/shell/window/notice_line.h"
#include "ui/shell/window/pages.h"
#include "ui/shell/window/pane_menu.h"
#include "ui/shell/window/presenter.h"
#include "ui/shell/window/run_controls.h"
#include "ui/shell/window/save_key.h"
#include "ui/shell/window/side_panels.h"
#include "ui/shell/window/topology_watcher.h"
#include "ui/shell/window/view_bar.h"
#include "ui/shell/window/view_memory.h"
#include "ui/shell/window/what_if_menu.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/grid/grid_bar.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/look/look_menu.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/pane/run_pane.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/keys/focus_order.h"
#include "ui/widgets/keys/keyboard_navigation.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/screen_fit.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QStandardPaths>

#include <algorithm>
#include <functional>

namespace toroscope {
namespace {

QStringList droppedFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile()) paths << url.toLocalFile();
    return paths;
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
    addHomework();
    adopt(new StudyWork(&m_workspace, [this](const auto& go) { m_files->afterSaving(go); }, this));
    adopt(lessons->workshop());
    addGuard(lessons->fileGuard());
    connect(&m_workspace, &Workspace::studyWanted, this, [this](const Study& study) {
        const std::string name = idFromTitle(study.scenario().title);
        m_files->beforeOpening([this, study, name] {
            m_workspace.session.openStudy(study, name.empty() ? "untitled" : qText(name));
        });
    });
    QMenu* windowMenu = menuBar()->addMenu("Wi&ndow");
    m_parts.pages = new Pages(menuBar(), windowMenu);
    addHelpMenu(this);

    auto* area = m_parts.area = new MachineArea(&m_workspace, viewMenu);
    const auto* whatIf = new WhatIfMenu(&m_workspace, whatIfMenu, area, this);
    m_parts.weakSpots = whatIf->failureTools().weakSpots();
    auto* panels = new SidePanels(&m_workspace, whatIf->failureTools().buttons(), viewMenu);
    auto* page = m_parts.page = new MachinePage(&m_workspace, area, panels, runMenu, viewMenu);
    m_parts.panels = panels->tabs();
    m_parts.breakpoints = panels->breakpoints();
    connect(area, &MachineArea::needsChanged, this,
            [this, area] { m_parts.controls->setNamesRun(!area->otherPane()->isHidden()); });
    m_parts.walk = panels->walk();
    connect(m_parts.walk, &WalkPanel::pagingStepChanged, &m_parts.area->pane()->gridView(),
            &GridView::setPagingStep);
    m_parts.charts = page->charts();
    m_parts.fragmentation = page->fragmentationShown();
    m_parts.stage.show = [this](const StageExtras& extras) {
        m_parts.page->stage(extras);
        m_parts.controls->setTellsWhy(!extras);
    };
    auto* central = new QWidget;
    columnLayout({m_banner, new ProgramStrip(&m_workspace), {m_parts.pages, 1}},
                 {.owner = central, .margins = kNoMargins, .spacing = 0});
    setCentralWidget(central);
    new NoticeLine(&m_workspace, menuBar());
    new TopologyWatcher(&m_workspace, central);
    addPages(page, {runMenu, whatIfMenu, viewMenu});
    followSession();
    addSaveKey(m_parts.pages, &lessons->player(), *m_homework, m_files->commands());
    m_parts.stage.replay =
        std::bind_front(&ViewMemory::replay, new ViewMemory(&m_workspace, m_parts, this));
    resize(1366, 768);
    windowMenu->addSeparator();
    addLookMenu(windowMenu);
    addPaneMenu(windowMenu, this, m_keys);
    auto* presenter = new Presenter(&m_workspace, this, m_parts, windowMenu);
    m_parts.present = presenter->command();
    m_parts.stage.setPresented = std::bind_front(&Presenter::setPresented, presenter);
    addExport();
    const QList<QAction*> telling{area->bar()->freeSpace(), area->gridBar()->linkLoadSwitch(),
                                  area->sideBySide(), area->ganttShown(), m_parts.present};
    new AnswerLock(
        m_parts,
        {telling + whatIf->failureTools().forecasts() + m_files->commands().writingTheRun,
         runMenu->actions(), whatIfMenu->actions()},
        this);
    m_layoutMemory = new LayoutMemory(this, m_parts, windowMenu);
    area->pane()->machineView().setFocus();
}

// Widgets would otherwise outlive the workspace that they listen to.
MainWindow::~MainWindow() {
    m_workspace.session.programs().close(); // a panel waits for its thread, which may wait for one
    delete std::exchange(m_keys, nullptr);
    delete takeCentralWidget();
}

void MainWindow::addHomework() {
    LessonMenu* lessons = m_parts.lessons;
    m_homework = new HomeworkMenu(&m_workspace, lessons, this);
    lessons->offerPuzzle(m_homework->puzzleCommand());
    adopt(m_homework);
    m_assignments = new AssignmentMenu(&m_workspace, lessons, m_homework, this);
    addGuard(m_assignments->fileGuard());
    connect(m_files, &FileMenu::assignmentChosen, m_assignments, &AssignmentMenu::open);
    connect(&lessons->player(), &LessonPlayer::leftUnanswered, this, [this] {
        m_workspace.session.openSample(FileMenu::kFirstSample, {.at = Time::zero()});
    });
}

void MainWindow::addPages(QWidget* machine, const QList<QMenu*>& machineMenus) {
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
    connect(m_parts.pages, &Pages::turned, this, [this, machineMenus](Pages::Page page) {
        const bool onMachine = page == Pages::Page::Machine;
        for (QMenu* menu : machineMenus)
            menu->menuAction()->setEnabled(onMachine);
        m_parts.controls->setVisible(onMachine);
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
    m_exportSource = std::make_unique<ExportSource>(ExportSource{
        *this, m_workspace, *this, *area.pane(), *area.otherPane(), *area.line(), *area.gantt(),
        *m_parts.charts, *m_parts.walk, [this] { return isSettled(); },
        [this] { finishPictures(); }, m_parts.stage, *m_parts.panels,
        [this]() -> QWidget* {
            return m_parts.pages->page() == Pages::Page::NetworkLab ? m_parts.lab : nullptr;
        }});
    m_parts.lessons->disableInAssignments(addHandoutCommand(*m_exportSource, *m_parts.lessons, [] {
        const auto unseen = std::make_shared<MainWindow>();
        return std::shared_ptr<const ExportSource>(unseen, &unseen->exportSource());
    }));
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

void MainWindow::rememberUser() {
    m_layoutMemory->recall();
    m_files->keepRecentFiles();
    m_parts.lessons->rememberProgress();
    m_homework->book()->keepTriesIn(
        pathOf(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) /
        "homework");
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
    for (TimeView* view : m_parts.page->timeViews())
        if (view->isVisible()) view->makeCurrent();
    m_parts.walk->finishReplay();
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

// A low window puts its charts away, to keep room for the panels. Only on crossing, so that the
// user's own choice stands.
void MainWindow::resizeEvent(QResizeEvent* /*event*/) {
    if (std::exchange(m_wasLow, isLow()) != isLow())
        m_parts.page->chartsShown()->setChecked(!isLow());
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
    if (!droppedFiles(*event->mimeData()).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (const QStringList paths = droppedFiles(*event->mimeData()); !paths.empty())
        m_files->openAll(paths);
}

} // namespace toroscope
