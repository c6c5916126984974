#pragma once

#include "ui/features/lesson/lesson_player.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/qt_classes.h"

#include <vector>

class QActionGroup;
class QDockWidget;

namespace toroscope {

class GlossaryDialog;
class LessonProgress;
class LessonWorkshop;
class WelcomeStrip;
struct LessonStage;

/// A lesson as one student's homework has it.
struct HomeworkPass {
    LessonPtr lesson; ///< their own variant
    LessonRecord past;
    bool isAssigned = false;
};

/// The Lessons menu, and the welcome strip and the lesson pane that it puts in the window.
class LessonMenu : public QObject {
    Q_OBJECT

public:
    /// Goes ahead once the user has saved or given up what is open.
    using Guard = std::function<void(const std::function<void()>& proceed)>;

    /// `stage` need not be filled in until a lesson starts.
    LessonMenu(Workspace* workspace, QMainWindow* window, const LessonStage& stage, Guard guard);

    LessonPlayer& player() const { return *m_player; }
    LessonWorkshop* workshop() const { return m_workshop; }
    QMenu* menu() const { return m_menu; }
    FileGuard fileGuard() const;
    /// Null until it is first shown.
    QDockWidget* welcomeDock() const { return m_welcomeDock; }
    void setWelcomeShown(bool shown);
    /// For the welcome strip.
    void offerPuzzle(QAction* puzzle) { m_puzzle = puzzle; }
    /// The window is left as it is unless every step of the file works.
    void open(const QString& path);
    /// Goes on from where the user stopped. `path` is empty for a lesson that has no file.
    void start(const LessonPtr& lesson, const QString& path);
    /// Keeps the user's progress from one run of the program to the next.
    void rememberProgress();

    /// `passOf` is asked as each lesson starts, and gives nothing for practice.
    using PassOf = std::function<std::optional<HomeworkPass>(const Lesson&)>;
    void setHomework(PassOf passOf) { m_passOf = std::move(passOf); }
    /// The homework is another's now, so an open lesson begins again or closes.
    void followStudent();
    /// For a command that shows a lesson's answers.
    void disableInAssignments(QAction* command);
    /// Hidden at first, with no title bar.
    QDockWidget* dock(QWidget* content, Qt::DockWidgetArea area);

private:
    void addLessons(QMenu* menu);
    void addAuthoring(QMenu* menu);
    void addPane();
    void showWelcome(bool shown);
    void showGlossary(const QString& term);
    void arrange();
    void finish();
    void showProgress();
    /// Null unless a built-in lesson is open, and there is one after it.
    LessonPtr nextLesson() const;
    void whenFreeToOpen(const std::function<void()>& open);
    void begin(const LessonPtr& lesson, const QString& path);
    void showEditor(QWidget* editor);

    Workspace* m_workspace;
    QMainWindow* m_window;
    Guard m_guard;
    LessonPlayer* m_player;
    const LessonStage& m_stage;
    LessonWorkshop* m_workshop;
    Background* m_reader;
    QMenu* m_menu;
    LessonProgress* m_progress;
    std::vector<LessonPtr> m_builtIn;
    QList<QAction*> m_lessons; ///< one for each of those
    LessonPtr m_tracked; ///< the lesson whose progress is noted: not a draft that is tried out
    QAction* m_forget = nullptr;
    WelcomeStrip* m_strip = nullptr;
    QAction* m_puzzle = nullptr;
    QAction* m_open = nullptr;
    QAction* m_glossary = nullptr;
    GlossaryDialog* m_glossaryDialog = nullptr;
    QAction* m_welcome = nullptr;
    QDockWidget* m_welcomeDock = nullptr;
    QDockWidget* m_paneDock = nullptr;
    QWidget* m_editor = nullptr; ///< while a step is being written
    QDockWidget* m_editorDock = nullptr;
    QActionGroup* m_authoring;
    PassOf m_passOf;
    QString m_path;
    bool m_panelsWanted = false;
    bool m_hasOpened = false;
};

} // namespace toroscope
