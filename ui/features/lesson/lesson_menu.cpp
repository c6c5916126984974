#include "ui/features/lesson/lesson_menu.h"

#include "core/teaching/lesson/lesson_file.h"
#include "ui/features/lesson/attempt.h"
#include "ui/features/lesson/glossary_dialog.h"
#include "ui/features/lesson/lesson_pane.h"
#include "ui/features/lesson/lesson_progress.h"
#include "ui/features/lesson/lesson_stage.h"
#include "ui/features/lesson/lesson_workshop.h"
#include "ui/features/lesson/welcome_strip.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/action_group.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/problems.h"
#include "ui/widgets/screen_fit.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>

#include <algorithm>

namespace toroscope {
namespace {

/// The first step that leads up to a question still to do, or the very first if there is none.
std::size_t firstStepLeft(const HomeworkPass& pass) {
    const std::vector<LessonStep>& steps = pass.lesson->steps;
    for (std::size_t index = 0, first = 0; index < steps.size(); ++index) {
        if (!steps[index].question) continue;
        if (!pass.past.isSettled(steps[index].id)) return first;
        first = index + 1;
    }
    return 0;
}

} // namespace

LessonMenu::LessonMenu(Workspace* workspace, QMainWindow* window, const LessonStage& stage,
                       Guard guard)
    : QObject(window), m_workspace(workspace), m_window(window), m_guard(std::move(guard)),
      m_player(new LessonPlayer(workspace, this)), m_stage(stage),
      m_workshop(new LessonWorkshop(workspace, window)), m_reader(new Background(this)),
      m_menu(window->menuBar()->addMenu("&Lessons")), m_progress(new LessonProgress(this)),
      m_authoring(groupOf({}, this)) {
    QMenu* menu = m_menu;
    menu->setObjectName("lessons");
    menu->setToolTipsVisible(true);
    m_welcome = addSwitch(
        menu, "welcome", "&Welcome", {}, [this](bool on) { showWelcome(on); },
        "The lessons, in a strip above the machine");
    menu->addSeparator();
    addLessons(menu);
    menu->addSeparator();
    m_open = addCommand(menu, "open lesson", "&Open a lesson…", {}, [this] {
        chooseFileToOpen(m_window, "Open a lesson", "Lessons (*.toml)",
                         [this](const QString& path) { open(path); });
    });
    m_glossary = addCommand(menu, "glossary", "&Glossary", {}, [this] { showGlossary({}); });
    m_forget = addCommand(
        menu, "forget progress", "Forget my progress", {}, [this] { m_progress->forget(); },
        "Clear the scores in this menu. Homework stays as it is");
    connect(m_player, &LessonPlayer::recordChanged, this, [this] {
        if (m_player->lesson() == m_tracked) m_progress->note(*m_tracked, m_player->record());
    });
    connect(m_progress, &LessonProgress::changed, this, &LessonMenu::showProgress);
    showProgress();
    connect(m_player, &LessonPlayer::termWanted, this, &LessonMenu::showGlossary);
    menu->addSeparator();
    addAuthoring(menu);
    addPane();
    // The first thing to open is the sample that the welcome goes with.
    connect(&workspace->session, &Session::opened, this, [this] {
        if (std::exchange(m_hasOpened, true)) m_welcome->setChecked(false);
    });
}

FileGuard LessonMenu::fileGuard() const {
    return {[this] { return std::vector{pathOf(m_path)}; },
            [this](const QString& cause) { emit m_workspace->problem(cause); }};
}

void LessonMenu::setWelcomeShown(bool shown) {
    m_welcome->setChecked(shown);
}

void LessonMenu::showGlossary(const QString& term) {
    if (m_glossaryDialog == nullptr) m_glossaryDialog = new GlossaryDialog(m_window);
    m_glossaryDialog->showTerm(term);
}

void LessonMenu::addLessons(QMenu* menu) {
    for (Lesson& each : builtInLessons()) {
        const auto lesson = m_builtIn.emplace_back(std::make_shared<const Lesson>(std::move(each)));
        m_lessons << addCommand(
            menu, "lesson " + qText(lesson->id), {}, {}, [this, lesson] { start(lesson, {}); },
            tipText(lesson->summary));
    }
}

void LessonMenu::rememberProgress() {
    m_progress->keepBetweenRuns();
}

void LessonMenu::showProgress() {
    WelcomeStrip::Standing standing{.begun = !m_progress->isEmpty()};
    std::optional<int> firstLeft;
    std::optional<int> lastBegun;
    for (int index = 0; index < m_lessons.size(); ++index) {
        const Lesson& lesson = *m_builtIn[index];
        const QString caption = m_progress->caption(lesson);
        m_lessons[index]->setText(QString::number(index + 1) + ". " +
                                  menuText(qText(lesson.title)) +
                                  (caption.isEmpty() ? caption : '\t' + caption));
        if (m_progress->bestScore(lesson)) {
            ++standing.finished;
        } else if (!caption.isEmpty()) {
            lastBegun = index;
        } else if (!firstLeft) {
            firstLeft = index;
        }
    }
    standing.next = lastBegun.value_or(firstLeft.value_or(0));
    m_forget->setEnabled(standing.begun);
    if (m_strip != nullptr) m_strip->showStanding(standing);
}

LessonPtr LessonMenu::nextLesson() const {
    if (m_player->isAssigned() || !m_path.isEmpty()) return nullptr;
    const auto found = std::ranges::find(m_builtIn, m_player->lesson()->id, &Lesson::id);
    return m_builtIn.end() - found > 1 ? *std::next(found) : nullptr;
}

void LessonMenu::addAuthoring(QMenu* menu) {
    QAction* add = addCommand(
        menu, "add step", "&Add this view as a step…", {"Ctrl+Shift+A"},
        [this] { m_workshop->addViewAsStep(); }, "Build a lesson of your own, a view at a time");
    QAction* mine = addCommand(
        menu, "my lesson", "&My lesson…", {},
        [this] {
            m_workshop->show();
            m_workshop->raise();
        },
        "Name your lesson, and edit, order and try its steps");
    QAction* copy = addCommand(
        menu, "edit lesson", "&Edit this lesson…", {},
        [this] { m_workshop->takeUp(*m_player->lesson(), m_path); },
        "Make the lesson that is open your own");
    QAction* save =
        addCommand(menu, "save lesson", "&Save my lesson…", {}, [this] { m_workshop->save(); });
    for (QAction* command : {add, mine, copy})
        disableInAssignments(command);
    connect(m_workshop, &LessonWorkshop::editorChanged, this, &LessonMenu::showEditor);
    copy->setEnabled(false);
    save->setEnabled(false);
    connect(m_player, &LessonPlayer::stepBegun, copy, [copy] { copy->setEnabled(true); });
    connect(m_player, &LessonPlayer::left, copy, [copy] { copy->setEnabled(false); });
    connect(m_workshop, &LessonWorkshop::changed, save, &QAction::setEnabled);
    connect(m_workshop, &LessonWorkshop::playWanted, this,
            [this](const Lesson& lesson, std::size_t step) {
                whenFreeToOpen([this, draft = std::make_shared<const Lesson>(lesson), step] {
                    m_path.clear();
                    m_player->start(draft, step);
                });
            });
}

void LessonMenu::disableInAssignments(QAction* command) {
    m_authoring->addAction(command);
}

void LessonMenu::showEditor(QWidget* editor) {
    if (editor == nullptr) {
        m_editorDock->hide();
        m_editor = nullptr;
        return arrange();
    }
    m_editor = editor;
    m_welcome->setChecked(false);
    arrange();
    if (m_editorDock == nullptr) m_editorDock = dock(editor, Qt::RightDockWidgetArea);
    m_editorDock->setWidget(editor);
    editor->show();
    m_editorDock->show();
    m_window->activateWindow();
    editor->setFocus();
}

QDockWidget* LessonMenu::dock(QWidget* content, Qt::DockWidgetArea area) {
    auto* holder = new QDockWidget;
    holder->setFeatures(QDockWidget::NoDockWidgetFeatures);
    // With no layout its height would be -1.
    holder->setTitleBarWidget(new QWidget);
    rowLayout({}, {.owner = holder->titleBarWidget(), .margins = kNoMargins});
    holder->toggleViewAction()->setVisible(false);
    holder->setWidget(content);
    m_window->addDockWidget(area, holder);
    holder->hide();
    return holder;
}

void LessonMenu::addPane() {
    auto* pane = new LessonPane(m_workspace, m_player);
    m_paneDock = dock(pane, Qt::LeftDockWidgetArea);
    connect(pane, &LessonPane::finished, this, &LessonMenu::finish);
    connect(pane, &LessonPane::nextLessonWanted, this, [this] { start(nextLesson(), {}); });
    connect(m_player, &LessonPlayer::stepBegun, pane, [this, pane] {
        const LessonPtr next = nextLesson();
        pane->setNextLesson(next ? qText(next->title) : QString());
    });
    connect(m_player, &LessonPlayer::sceneShown, pane,
            [this, pane] { pane->setSceneMoves(m_stage.replay()); });
    connect(pane, &LessonPane::panelsWanted, this, [this](bool wanted) {
        m_panelsWanted = wanted;
        arrange();
    });
    connect(m_player, &LessonPlayer::recordChanged, this, [this] {
        if (m_panelsWanted) arrange();
    });
    connect(m_player, &LessonPlayer::stepBegun, this, &LessonMenu::arrange);
    connect(m_player, &LessonPlayer::left, this, &LessonMenu::arrange);
}

void LessonMenu::showWelcome(bool shown) {
    // Made late, since the puzzle's action is added after this menu.
    if (m_strip == nullptr) {
        m_strip = new WelcomeStrip(m_lessons, m_puzzle, m_open, m_glossary, m_welcome);
        m_welcomeDock = dock(m_strip, Qt::TopDockWidgetArea);
        showProgress();
    }
    m_welcomeDock->setVisible(shown);
}

void LessonMenu::arrange() {
    const bool inLesson = m_player->lesson() != nullptr;
    if (inLesson) m_welcome->setChecked(false);
    // What goes must go first, or the window would grow to hold both.
    if (!inLesson) m_paneDock->hide();
    StageExtras extras;
    if (inLesson && (!m_panelsWanted || m_player->owesAnswer())) extras = m_player->step().extras;
    // The editor takes the place of the panels.
    if (!extras && m_editor != nullptr) extras.emplace();
    m_stage.show(extras);
    m_authoring->setEnabled(!m_player->isAssigned());
    if (m_player->isAssigned()) m_workshop->hide();
    refreshLeastSizes(*m_window);
    m_paneDock->setVisible(inLesson);
    m_stage.setPresented(m_paneDock->widget(), true);
}

void LessonMenu::finish() {
    const bool wasAssigned = m_player->isAssigned();
    m_player->leave();
    if (wasAssigned) return;
    m_welcome->setChecked(true);
    emit m_workspace->notice("The lesson is finished. You can now explore its last picture.");
}

void LessonMenu::open(const QString& path) {
    attemptOn(
        *m_reader,
        [path](const std::stop_token& stop) {
            auto lesson = std::make_shared<const Lesson>(openLesson(pathOf(path)));
            proveLesson(*lesson, stop);
            return lesson;
        },
        [this, path](const LessonPtr& lesson) { start(lesson, path); },
        [this](const QString& problem) { emit m_workspace->problem(problem); });
}

void LessonMenu::start(const LessonPtr& lesson, const QString& path) {
    whenFreeToOpen([this, lesson, path] { tryOrTell(m_workspace, [&] { begin(lesson, path); }); });
}

void LessonMenu::begin(const LessonPtr& lesson, const QString& path) {
    const auto pass = m_passOf ? m_passOf(*lesson) : std::nullopt;
    m_path = path;
    m_tracked = pass ? nullptr : lesson;
    if (pass) {
        m_player->start(pass->lesson, firstStepLeft(*pass), pass->past, pass->isAssigned);
    } else {
        m_player->start(lesson, m_progress->stepToResume(*lesson),
                        m_progress->unfinishedPass(*lesson));
    }
}

void LessonMenu::followStudent() {
    if (m_player->isAssigned()) m_player->leave();
    if (const LessonPtr open = m_player->lesson())
        tryOrTell(m_workspace,
                  [&] { begin(std::make_shared<const Lesson>(variantOf(*open, 0)), m_path); });
}

void LessonMenu::whenFreeToOpen(const std::function<void()>& open) {
    m_reader->cancel();
    // What a student did to a lesson's scene is nothing to save.
    if (m_player->lesson()) {
        open();
    } else {
        m_guard(open);
    }
}

} // namespace toroscope
