#include "ui/features/assignment/assignment_menu.h"

#include "core/base/cancelled.h"
#include "core/base/phrases.h"
#include "core/teaching/homework/gradebook.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/features/assignment/assignment_maker.h"
#include "ui/features/assignment/assignment_pane.h"
#include "ui/features/lesson/attempt.h"
#include "ui/features/lesson/lesson_menu.h"
#include "ui/features/puzzle/homework_book.h"
#include "ui/features/puzzle/homework_menu.h"
#include "ui/model/workspace.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/problems.h"

#include <QDockWidget>

#include <algorithm>

namespace toroscope {
namespace {

TaskProgress puzzleProgress(const AssignmentTask& task, const Homework& homework) {
    const PuzzleTry* played = homework.tryAt(task.puzzle->id, seedOfStudent(homework.student));
    if (played == nullptr || played->moves.empty()) return {"Not started"};
    if (!played->score)
        return {QString("%1 of %2 jobs placed").arg(played->moves.size()).arg(task.puzzle->jobs), 0,
                true};
    return {QString("Score %1").arg(*played->score), pointsFor(task.weight, *played->score, 100),
            true, true};
}

TaskProgress lessonProgress(const AssignmentTask& task, const Homework& homework) {
    const Lesson own = variantOf(*task.lesson, variantOfStudent(*task.lesson, homework.student));
    const LessonRecord record = recordOf(own, homework);
    if (record.results.empty()) return {"Not started"};
    const auto settled = std::ranges::count_if(
        own.steps, [&](const LessonStep& step) { return record.isSettled(step.id); });
    return {QString("%1 of %2 done").arg(settled).arg(qText(counted(own.questions(), "question"))),
            pointsFor(task.weight, record.score(own), own.questions()), true,
            settled == own.questions()};
}

} // namespace

AssignmentMenu::AssignmentMenu(Workspace* workspace, LessonMenu* lessons, HomeworkMenu* homework,
                               QWidget* window)
    : QObject(window), m_workspace(workspace), m_lessons(lessons), m_homework(homework),
      m_book(homework->book()), m_reader(new Background(this)), m_marking(new Background(this)),
      m_pane(new AssignmentPane), m_dock(lessons->dock(m_pane, Qt::LeftDockWidgetArea)) {
    QMenu* menu = lessons->menu();
    menu->addSeparator();
    addCommand(
        menu, "open assignment", "Open an assignment…", {},
        [this, window] {
            chooseFileToOpen(window, "Open an assignment", "Assignments (*.toml)",
                             [this](const QString& path) { open(path); });
        },
        "Do the tasks in a file from your teacher");
    addCommand(
        menu, "make assignment", "Make an assignment…", {},
        [this, window] {
            if (m_maker == nullptr) m_maker = new AssignmentMaker(m_workspace, window);
            m_maker->show();
            m_maker->raise();
        },
        "Choose lessons and puzzles, and save them as one file to hand out");

    connect(m_pane, &AssignmentPane::named, this, &AssignmentMenu::takeName);
    connect(m_pane, &AssignmentPane::taskWanted, this, &AssignmentMenu::startTask);
    connect(m_pane, &AssignmentPane::saveWanted, homework->saveCommand(), &QAction::trigger);
    connect(m_pane, &AssignmentPane::closeWanted, this, &AssignmentMenu::close);
    connect(&lessons->player(), &LessonPlayer::stepBegun, this, &AssignmentMenu::arrange);
    connect(&lessons->player(), &LessonPlayer::left, this, &AssignmentMenu::arrange);
    connect(m_book, &HomeworkBook::replaced, this, &AssignmentMenu::takeUpHomework);
    connect(m_book, &HomeworkBook::changed, this, &AssignmentMenu::showProgress);
}

FileGuard AssignmentMenu::fileGuard() const {
    return {[this] { return std::vector{pathOf(m_path)}; }, problemTeller(m_workspace)};
}

void AssignmentMenu::open(const QString& path) {
    attemptOn(
        *m_reader,
        [path](const std::stop_token& stop) {
            auto read = std::make_shared<const Assignment>(openAssignment(pathOf(path)));
            proveAssignment(*read, stop);
            return read;
        },
        [this, path](AssignmentPtr read) { start(std::move(read), path); },
        problemTeller(m_workspace));
}

void AssignmentMenu::start(AssignmentPtr assignment, const QString& path) {
    m_lessons->player().leave();
    m_lessons->setWelcomeShown(false);
    m_assignment = std::move(assignment);
    m_path = path;
    arrange();
    takeUpHomework();
}

bool AssignmentMenu::isNamed() const {
    return m_assignment && m_book->homework().assignment == m_assignment->id;
}

void AssignmentMenu::takeName(const QString& student) {
    m_homework->afterSaving(
        [this, name = student.toStdString(), id = m_assignment->id] { m_book->begin(name, id); });
}

void AssignmentMenu::takeUpHomework() {
    m_marking->cancel();
    if (!m_assignment) return;
    if (!isNamed()) return m_pane->askName(*m_assignment, qText(m_book->student()));
    for (const AssignmentTask& task : m_assignment->tasks) {
        if (task.lesson) {
            m_book->catchUpOn({task.lesson->id, task.lesson->edition,
                               variantOfStudent(*task.lesson, m_book->student())});
        } else {
            m_book->catchUpOn(*task.puzzle);
        }
    }
    showProgress();
}

void AssignmentMenu::startTask(std::size_t index) {
    if (!isNamed() || index >= m_assignment->tasks.size()) return;
    const AssignmentTask& task = m_assignment->tasks[index];
    if (task.lesson) {
        m_lessons->start(std::make_shared<const Lesson>(*task.lesson), {});
    } else {
        m_homework->openOwnPuzzle(*task.puzzle);
    }
}

void AssignmentMenu::close() {
    const auto forget = [this] {
        const bool wasNamed = isNamed();
        m_assignment.reset();
        m_path.clear();
        if (wasNamed) m_book->begin({});
        arrange();
    };
    if (isNamed()) {
        m_homework->afterSaving(forget);
    } else {
        forget();
    }
}

void AssignmentMenu::arrange() {
    const bool shown = m_assignment && !m_lessons->player().lesson();
    if (shown != m_dock->isHidden()) return;
    m_dock->setVisible(shown);
    if (shown) m_workspace->run.send(command::Pause{});
    showProgress();
}

void AssignmentMenu::showProgress() {
    if (!isNamed() || m_dock->isHidden()) return;
    m_pane->setSaved(!m_book->isModified() && !m_book->path().empty());
    attemptOn(
        *m_marking,
        [assignment = m_assignment, homework = m_book->homework()](const std::stop_token& stop) {
            std::vector<TaskProgress> progress;
            for (const AssignmentTask& task : assignment->tasks) {
                throwIfStopped(stop);
                progress.push_back(task.lesson ? lessonProgress(task, homework)
                                               : puzzleProgress(task, homework));
            }
            return progress;
        },
        [this, assignment = m_assignment](const std::vector<TaskProgress>& progress) {
            m_pane->showTasks(*assignment, progress, qText(m_book->student()));
        },
        problemTeller(m_workspace));
}

} // namespace toroscope
