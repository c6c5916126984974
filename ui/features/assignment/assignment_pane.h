#pragma once

#include "core/teaching/homework/assignment.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

class QScrollArea;

namespace toroscope {

/// How far a student has got with one task.
struct TaskProgress {
    QString text;
    double points = 0;
    bool begun = false;
    bool done = false;
};

/// An assignment as a student sees it: first a place for their name, and then their tasks.
class AssignmentPane : public QWidget {
    Q_OBJECT

public:
    AssignmentPane();

    void askName(const Assignment& assignment, const QString& suggestion);
    void showTasks(const Assignment& assignment, const std::vector<TaskProgress>& progress,
                   const QString& student);
    void setSaved(bool saved);

signals:
    void named(const QString& student);
    void taskWanted(std::size_t index);
    void saveWanted();
    void closeWanted();

private:
    QWidget* makeNameForm();
    void setHeading(const Assignment& assignment, const QString& note);

    QLabel* m_title;
    QLabel* m_note;
    QLineEdit* m_name;
    QWidget* m_nameForm;
    QScrollArea* m_tasks;
    QLabel* m_saved;
    QPushButton* m_save;
};

} // namespace toroscope
