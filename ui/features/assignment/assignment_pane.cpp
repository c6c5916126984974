#include "ui/features/assignment/assignment_pane.h"

#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace toroscope {

AssignmentPane::AssignmentPane()
    : m_title(plainLabel("assignment heading")), m_note(plainLabel("assignment note")),
      m_name(described(new QLineEdit, "student name", "Your name or student number")),
      m_nameForm(makeNameForm()),
      m_tasks(described(new QScrollArea, "assignment tasks", "Your tasks")),
      m_saved(plainLabel("homework state")),
      m_save(pushButton("save assignment homework", "Save homework",
                        "Save the file that you give to your teacher",
                        [this] { emit saveWanted(); })) {
    setObjectName("assignment pane");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    followLook(this, [this] { setFixedWidth(24 * fontMetrics().height()); });
    m_title->setTextFormat(Qt::RichText);
    m_saved->setForegroundRole(kMutedRole);
    m_tasks->setWidgetResizable(true);
    m_tasks->setFrameShape(QFrame::NoFrame);
    m_tasks->setBackgroundRole(QPalette::Base);
    QPushButton* close = pushButton("close assignment", "Close",
                                    "Close the assignment. Your answers stay on this computer",
                                    [this] { emit closeWanted(); });
    columnLayout({m_title,
                  m_note,
                  m_nameForm,
                  {m_tasks, 1},
                  m_saved,
                  rowLayout({m_save, SpareRoom{}, close})},
                 {.owner = this, .margins = QMargins(14, 8, 12, 10)});
}

QWidget* AssignmentPane::makeNameForm() {
    const auto give = [this] { emit named(m_name->text().simplified()); };
    QPushButton* start = pushButton("start assignment", "Start", "See your tasks", give);
    start->setEnabled(false);
    m_name->setMaxLength(200);
    connect(m_name, &QLineEdit::textChanged, start,
            [start](const QString& name) { start->setEnabled(!name.trimmed().isEmpty()); });
    connect(m_name, &QLineEdit::returnPressed, start, &QPushButton::click);
    auto* form = new QWidget;
    rowLayout({{m_name, 1}, start}, {.owner = form, .margins = kNoMargins});
    return form;
}

void AssignmentPane::setHeading(const Assignment& assignment, const QString& note) {
    m_title->setText("<h2>" + htmlText(assignment.title) + "</h2>");
    m_note->setText(note);
}

void AssignmentPane::askName(const Assignment& assignment, const QString& suggestion) {
    setHeading(assignment, "Type your name or student number, as your teacher asked. It chooses "
                           "your questions, so type it the same way every time.");
    delete m_tasks->takeWidget();
    m_saved->hide();
    m_save->hide();
    m_nameForm->show();
    m_name->setText(suggestion);
    m_name->setFocus();
}

void AssignmentPane::showTasks(const Assignment& assignment,
                               const std::vector<TaskProgress>& progress, const QString& student) {
    auto* grid = new QGridLayout;
    grid->setColumnStretch(0, 1);
    grid->setVerticalSpacing(0);
    double earned = 0;
    double most = 0;
    for (std::size_t index = 0; index < progress.size(); ++index) {
        const AssignmentTask& task = assignment.tasks[index];
        const TaskProgress& own = progress[index];
        earned += own.points;
        most += task.weight;
        const QString title = (task.lesson ? "" : "Puzzle: ") + qText(task.title());
        QLabel* name = plainLabel("task title");
        name->setTextFormat(Qt::RichText);
        name->setText(
            QString("<b>%1 %2</b>")
                .arg(own.done ? "✓" : QString::number(index + 1) + '.', title.toHtmlEscaped()));
        QPushButton* open =
            pushButton("task " + qText(task.name()),
                       own.done    ? "Open again"
                       : own.begun ? "Continue"
                                   : "Start",
                       tipText(title.toStdString()), [this, index] { emit taskWanted(index); });
        open->setAccessibleName(open->text() + ": " + title);
        const int row = 3 * static_cast<int>(index);
        grid->setRowMinimumHeight(row, fontMetrics().height() * 2 / 3);
        grid->addWidget(name, row + 1, 0);
        grid->addWidget(plainLabel("progress of " + qText(task.name()),
                                   QString("%1 · %2 of %3 points")
                                       .arg(own.text, QString::number(own.points),
                                            QString::number(task.weight))),
                        row + 2, 0);
        grid->addWidget(open, row + 1, 1, 2, 1);
    }
    auto* list = new QWidget;
    list->setBackgroundRole(QPalette::Base);
    columnLayout({grid, SpareRoom{1}}, {.owner = list, .margins = kNoMargins});
    // One of its buttons may be why we are here.
    if (QWidget* old = m_tasks->takeWidget()) old->deleteLater();
    m_tasks->setWidget(list);
    setHeading(assignment,
               QString("%1, you have %2 of %3 points. In a lesson, only your first "
                       "answer to each question counts. In a puzzle, your best try counts.")
                   .arg(student, QString::number(earned), QString::number(most)));
    m_nameForm->hide();
    m_saved->show();
    m_save->show();
}

void AssignmentPane::setSaved(bool saved) {
    m_saved->setText(
        saved ? "Your homework file has all your work. Give it to your teacher."
              : "When you finish, save your homework and give the file to your teacher.");
}

} // namespace toroscope
