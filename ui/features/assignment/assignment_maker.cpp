#include "ui/features/assignment/assignment_maker.h"

#include "core/base/files.h"
#include "core/base/phrases.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/features/lesson/attempt.h"
#include "ui/model/look_change.h"
#include "ui/model/number_box.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QLineEdit>
#include <QScrollArea>

#include <algorithm>

namespace toroscope {
namespace {

QString taskSummary(const AssignmentTask& task) {
    if (!task.lesson) return "A different puzzle for each student";
    return qText(counted(task.lesson->questions(), "question")) +
           (task.lesson->variants > 2 ? QString(", in %1 variants").arg(task.lesson->variants - 1)
                                      : ", the same for everyone");
}

} // namespace

AssignmentMaker::AssignmentMaker(Workspace* workspace, QWidget* window)
    : QDialog(window), m_workspace(workspace), m_reader(new Background(this)),
      m_title(described(new QLineEdit, "assignment title", "Title")), m_grid(new QGridLayout),
      m_total(plainLabel("assignment total")), m_problem(plainLabel("assignment problem")) {
    setWindowTitle("Make an assignment");
    m_title->setPlaceholderText("Such as Week 3: fragmentation");
    m_problem->setForegroundRole(kFailureRole);
    m_save = pushButton("save assignment", "Save…", "Save the one file to hand out", [this] {
        const std::string id = assignment().id;
        chooseFileToSave(this, "Save the assignment",
                         qText(id.empty() ? "assignment" : id) + ".toml", "Assignments (*.toml)",
                         [this](const QString& path) { save(path); });
    });
    QPushButton* add =
        pushButton("add lesson file", "Add a lesson file…", "Add a lesson of your own", [this] {
            chooseFileToOpen(this, "Add a lesson", "Lessons (*.toml)",
                             [this](const QString& path) { addLessonFile(path); });
        });

    m_grid->setVerticalSpacing(2);
    m_grid->setHorizontalSpacing(12);
    m_grid->setColumnStretch(0, 1);
    m_grid->addWidget(new QLabel("Points"), 0, 2);
    for (Lesson& lesson : builtInLessons())
        addRow({.lesson = std::move(lesson)});
    for (const PuzzleLevel& level : puzzleLevels())
        addRow({.puzzle = &level});
    auto* list = new QWidget;
    columnLayout({m_grid, SpareRoom{1}}, {.owner = list});
    auto* scroll = described(new QScrollArea, "assignment choices", "Tasks");
    scroll->setWidget(list);
    scroll->setWidgetResizable(true);

    columnLayout({rowLayout({new QLabel("Title"), {m_title, 1}}),
                  {scroll, 1},
                  m_problem,
                  rowLayout({add,
                             {m_total, 1},
                             m_save,
                             pushButton("close maker", "Close", {}, [this] { close(); })})},
                 {.owner = this});
    m_save->setDefault(true);
    resize(720, 660);
    showTotal();
}

AssignmentMaker::Row& AssignmentMaker::addRow(AssignmentTask task) {
    constexpr double kUsualPoints = 10;
    const QString title = (task.lesson ? "" : "Puzzle: ") + qText(task.title());
    const QString name = qText(task.name());
    auto* chosen = described(new QCheckBox(menuText(title)), "assign " + name, title,
                             tipText(task.lesson ? task.lesson->summary : task.puzzle->hint));
    auto* points = described(new DecimalBox, "points for " + name, "Points for " + title);
    points->setDecimals(1);
    points->setRange(0, task.lesson && task.lesson->questions() == 0 ? 0 : kHeaviestTask);
    points->setValue(kUsualPoints);
    points->setEnabled(false);
    connect(chosen, &QCheckBox::toggled, points, &QWidget::setEnabled);
    connect(chosen, &QCheckBox::toggled, this, &AssignmentMaker::showTotal);
    connect(points, &QDoubleSpinBox::valueChanged, this, &AssignmentMaker::showTotal);
    auto* summary = new QLabel(taskSummary(task));
    summary->setForegroundRole(kMutedRole);
    const int row = m_grid->rowCount();
    m_grid->addWidget(chosen, row, 0);
    m_grid->addWidget(summary, row, 1);
    m_grid->addWidget(points, row, 2);
    return m_rows.emplace_back(Row{std::move(task), chosen, points});
}

void AssignmentMaker::addLessonFile(const QString& path) {
    m_problem->clear();
    attemptOn(
        *m_reader,
        [path](const std::stop_token& stop) {
            Lesson lesson = openLesson(pathOf(path));
            proveLesson(lesson, stop);
            return lesson;
        },
        [this, path](Lesson lesson) {
            m_inputs.push_back(pathOf(path));
            appendPaths(m_inputs, inputFilesOf(lesson));
            // Homework knows a lesson by its id, so this takes the place of one that has the same.
            for (const Row& row : m_rows) {
                if (row.task.name() != lesson.id) continue;
                row.chosen->setChecked(false);
                row.chosen->setEnabled(false);
            }
            addRow({.lesson = std::move(lesson)}).chosen->setChecked(true);
        },
        [this](const QString& problem) { m_problem->setText(problem); });
}

Assignment AssignmentMaker::assignment() const {
    const std::string title = m_title->text().simplified().toStdString();
    Assignment made{idFromTitle(title), title};
    for (const Row& row : m_rows)
        if (row.chosen->isChecked()) made.tasks.emplace_back(row.task).weight = row.points->value();
    return made;
}

void AssignmentMaker::showTotal() {
    int tasks = 0;
    double points = 0;
    for (const Row& row : m_rows) {
        if (!row.chosen->isChecked()) continue;
        ++tasks;
        points += row.points->value();
    }
    m_total->setText(tasks == 0
                         ? "Tick the tasks."
                         : QString("%1, %2 points").arg(qText(counted(tasks, "task"))).arg(points));
    m_save->setEnabled(tasks > 0);
}

void AssignmentMaker::save(const QString& path) {
    Assignment made = assignment();
    const std::string stem = QFileInfo(path).completeBaseName().toStdString();
    if (made.title.empty()) made.title = stem;
    if (made.id.empty()) made.id = idFromTitle("assignment " + stem);
    try {
        if (isAnyOf(pathOf(path), m_inputs))
            throw WriteError(pathOf(path), "that is one of your lessons, or its log");
        saveAssignment(made, pathOf(path));
    } catch (const InputError& error) {
        m_problem->setText(qText(error.what()));
        return;
    }
    m_problem->clear();
    emit m_workspace->notice("Saved " + path + ". Hand out this one file.");
    close();
}

} // namespace toroscope
