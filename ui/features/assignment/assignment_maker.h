#pragma once

#include "core/teaching/homework/assignment.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

class Background;
class Workspace;

/// Where a lecturer ticks lessons and puzzles, gives them points, and saves them as one file.
class AssignmentMaker : public QDialog {
public:
    AssignmentMaker(Workspace* workspace, QWidget* window);

private:
    struct Row {
        AssignmentTask task;
        QCheckBox* chosen;
        QDoubleSpinBox* points;
    };

    Row& addRow(AssignmentTask task);
    void addLessonFile(const QString& path);
    Assignment assignment() const;
    void showTotal();
    void save(const QString& path);

    Workspace* m_workspace;
    Background* m_reader;
    QLineEdit* m_title;
    QGridLayout* m_grid;
    QLabel* m_total;
    QLabel* m_problem;
    QPushButton* m_save = nullptr;
    std::vector<Row> m_rows;
    std::vector<std::filesystem::path> m_inputs; ///< the lessons' files and logs
};

} // namespace toroscope
