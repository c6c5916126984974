#pragma once

#include "core/teaching/homework/assignment.h"
#include "ui/widgets/file_chooser.h"

#include <QObject>

class QDockWidget;

namespace toroscope {

class AssignmentMaker;
class AssignmentPane;
class Background;
class HomeworkBook;
class HomeworkMenu;
class LessonMenu;
class Workspace;

using AssignmentPtr = std::shared_ptr<const Assignment>;

/// The commands to make and to open an assignment, and the one that is open.
class AssignmentMenu : public QObject {
    Q_OBJECT

public:
    AssignmentMenu(Workspace* workspace, LessonMenu* lessons, HomeworkMenu* homework,
                   QWidget* window);

    FileGuard fileGuard() const;
    /// The window is left as it is unless every lesson of the file works.
    void open(const QString& path);
    void start(AssignmentPtr assignment, const QString& path);

private:
    /// Whether the homework that is open answers this assignment.
    bool isNamed() const;
    void takeName(const QString& student);
    void takeUpHomework();
    void startTask(std::size_t index);
    void close();
    void arrange();
    void showProgress();

    Workspace* m_workspace;
    LessonMenu* m_lessons;
    HomeworkMenu* m_homework;
    HomeworkBook* m_book;
    Background* m_reader;
    Background* m_marking;
    AssignmentPane* m_pane;
    QDockWidget* m_dock;
    AssignmentMaker* m_maker = nullptr;
    AssignmentPtr m_assignment;
    QString m_path;
};

} // namespace toroscope
