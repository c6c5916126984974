#pragma once

#include "ui/lesson/lesson_player.h"

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace toroscope {

class LessonStage;
class LessonWorkshop;

/// The Lessons menu, and the welcome strip and the lesson pane that it puts in the window.
class LessonMenu : public QObject {
    Q_OBJECT

public:
    /// Goes ahead once the user has saved or given up what is open.
    using Guard = std::function<void(const std::function<void()>& proceed)>;

    LessonMenu(Workspace* workspace, QMainWindow* window, Guard guard);

    LessonPlayer& player() const { return *m_player; }
    /// The window is left as it is unless every step of the file works.
    void open(const QString& path);
    /// `path` is empty for a lesson that has no file.
    void start(const LessonPtr& lesson, const QString& path, std::size_t step = 0);

private:
    void addLessons(QMenu* menu);
    void addAuthoring(QMenu* menu);
    void addPane();
    void showWelcome(bool shown);
    void arrange();
    void finish();
    QDockWidget* dock(QWidget* content, Qt::DockWidgetArea area);

    Workspace* m_workspace;
    QMainWindow* m_window;
    Guard m_guard;
    LessonPlayer* m_player;
    LessonStage* m_stage;
    LessonWorkshop* m_workshop;
    Background* m_reader;
    QList<QAction*> m_lessons;
    QAction* m_welcome = nullptr;
    QDockWidget* m_welcomeDock = nullptr;
    QDockWidget* m_paneDock = nullptr;
    QString m_path;
    bool m_panelsWanted = false;
    bool m_hasOpened = false;
};

} // namespace toroscope
