#include "ui/features/puzzle/homework_menu.h"

#include "core/teaching/lesson/lesson_file.h"
#include "ui/features/lesson/lesson_menu.h"
#include "ui/features/puzzle/homework_book.h"
#include "ui/features/puzzle/puzzle_dialog.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/problems.h"
#include "ui/widgets/save_question.h"

#include <QInputDialog>
#include <QRegularExpression>

namespace toroscope {
namespace {

constexpr auto kHomeworkFilter = "Homework (*.toml)";

} // namespace

HomeworkMenu::HomeworkMenu(Workspace* workspace, LessonMenu* lessons, QWidget* window)
    : QObject(window), UnsavedWork(WorkKind::Homework), m_workspace(workspace), m_window(window),
      m_book(new HomeworkBook(this)) {
    guardFiles({[this] { return std::vector{m_book->path()}; }, problemTeller(workspace)});
    QMenu* menu = lessons->menu();
    menu->addSeparator();
    m_puzzle = addCommand(menu, "puzzle", "&Be the allocator…", {}, [this] { openPuzzle(); });
    addCommand(menu, "start homework", "Start homework…", {},
               [this] { afterSaving([this] { start(); }); });
    addCommand(menu, "open homework", "Open homework…", {},
               [this] { askToSave(m_book->isModified(), [this] { open(); }); });
    m_save = addCommand(menu, "save homework", "Save homework", {}, [this] { save({}); });
    connect(m_book, &HomeworkBook::changed, this, [this] { workChanged(); });
    connect(m_book, &HomeworkBook::keepingFailed, this, [workspace](const QString& cause) {
        emit workspace->problem("Your answers cannot be kept on this computer, so save your "
                                "homework often. " +
                                cause);
    });
    followLessons(lessons);
}

void HomeworkMenu::followLessons(LessonMenu* lessons) {
    lessons->setHomework([this](const Lesson& lesson) -> std::optional<HomeworkPass> {
        if (m_book->student().empty()) return std::nullopt;
        const auto own = std::make_shared<const Lesson>(
            variantOf(lesson, variantOfStudent(lesson, m_book->student())));
        m_book->catchUpOn(own->key());
        return HomeworkPass{own, recordOf(*own, m_book->homework()),
                            !m_book->homework().assignment.empty()};
    });
    connect(m_book, &HomeworkBook::replaced, lessons, &LessonMenu::followStudent);

    const LessonPlayer* player = &lessons->player();
    const auto note = [this, player](const QString& step, const QString& answer) {
        m_book->noteAnswer(player->lesson()->key(), step, answer);
    };
    connect(
        m_workspace, &Workspace::lessonAnswered, this,
        [note](const QString&, const QString& step, const QString& answer) { note(step, answer); });
    connect(m_workspace, &Workspace::lessonAnswerShown, this,
            [note](const QString&, const QString& step) { note(step, qText(kAnswerShown)); });
    connect(m_workspace, &Workspace::lessonStepBegun, this,
            [this, player](const QString&, const QString& step) {
                const QStringList tries = m_book->triesAt(player->lesson()->key(), step);
                if (!tries.empty())
                    emit m_workspace->notice("You have answered this before: " +
                                             tries.join(", then "));
            });
}

void HomeworkMenu::openOwnPuzzle(const PuzzleLevel& level) {
    openPuzzle();
    m_dialog->dealOwn(level);
}

bool HomeworkMenu::isUnsaved() const {
    return m_book->hasUnsavedHomework();
}

WorkDraft HomeworkMenu::draft() const {
    return {{qText(m_book->student()), m_book->path(), m_book->path()},
            [homework = m_book->homework()] { return homeworkText(homework); }};
}

void HomeworkMenu::recover(const std::filesystem::path& copy, const WorkLabel& label,
                           const Recovered& done) {
    m_book->recover(copy, label.savePath);
    done({});
}

void HomeworkMenu::afterSaving(const std::function<void()>& proceed) {
    askToSave(isUnsaved(), proceed);
}

void HomeworkMenu::askToSave(bool unsaved, const std::function<void()>& proceed) {
    askWhetherToSave(
        unsaved, m_window, "Save your answers and puzzle moves?",
        [this, proceed] { save(proceed); }, proceed);
}

void HomeworkMenu::openPuzzle() {
    if (m_dialog.isNull()) {
        m_dialog = new PuzzleDialog(m_book, m_window);
        connect(m_dialog, &PuzzleDialog::studyWanted, m_workspace, &Workspace::studyWanted);
    }
    m_workspace->run.send(command::Pause{});
    m_dialog->show();
    m_dialog->raise();
}

void HomeworkMenu::start() {
    askName([this](const std::string& name) {
        m_book->begin(name);
        emit m_workspace->notice("From now on your answers and puzzle moves go into your homework. "
                                 "Save it from the Lessons menu, or with Ctrl+S in a lesson.");
    });
}

void HomeworkMenu::askName(const std::function<void(const std::string&)>& named) {
    auto* dialog = new QInputDialog(m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Homework");
    dialog->setLabelText("Your name or student number. It chooses your questions and puzzles.");
    dialog->setTextValue(qText(m_book->student()));
    connect(
        dialog, &QInputDialog::textValueSelected, this,
        [this, named](const QString& name) {
            if (name.trimmed().isEmpty()) {
                emit m_workspace->problem("Homework needs a name.");
                return;
            }
            named(name.simplified().toStdString());
        },
        Qt::QueuedConnection);
    dialog->open();
}

void HomeworkMenu::open() {
    chooseFileToOpen(m_window, "Open homework", kHomeworkFilter, [this](const QString& path) {
        if (tryOrTell(m_workspace, [&] { m_book->open(pathOf(path)); }))
            emit m_workspace->notice("Opened the homework of " + qText(m_book->student()) + '.');
    });
}

void HomeworkMenu::save(const std::function<void()>& then) {
    const auto write = [this, then](const QString& path) {
        if (!tryOrTell(m_workspace, [&] { m_book->save(pathOf(path)); })) return;
        emit m_workspace->notice("Saved " + path);
        if (then) then();
    };
    if (m_book->student().empty()) {
        askName([this, then](const std::string& name) {
            m_book->setStudent(name);
            save(then);
        });
    } else if (m_book->path().empty()) {
        const QString name =
            qText(m_book->student())
                .replace(
                    QRegularExpression(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption),
                    "-");
        chooseFileToSave(m_window, "Save homework", name + "-homework.toml", kHomeworkFilter,
                         write);
    } else {
        write(pathText(m_book->path()));
    }
}

} // namespace toroscope
