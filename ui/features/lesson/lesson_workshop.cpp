#include "ui/features/lesson/lesson_workshop.h"

#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/features/lesson/attempt.h"
#include "ui/features/lesson/step_editor.h"
#include "ui/model/look_change.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/json_comment.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/problems.h"
#include "ui/widgets/save_question.h"

#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

namespace toroscope {
namespace {

constexpr auto kTypingTitle = "The last step stands in for one being typed";

Lesson blankLesson() {
    return {.id = "my-lesson", .title = "My lesson"};
}

template <typename Taken>
std::string freeIdFrom(const std::string& title, const char* fallback, const Taken& isTaken) {
    const std::string stem = idFromTitle(title).empty() ? fallback : idFromTitle(title);
    std::string id = stem;
    for (int number = 2; isTaken(id); ++number)
        id = stem + '-' + std::to_string(number);
    return id;
}

} // namespace

LessonWorkshop::LessonWorkshop(Workspace* workspace, QWidget* window)
    : QDialog(window), UnsavedWork(WorkKind::Lesson), m_workspace(workspace),
      m_lesson(blankLesson()), m_title(new QLineEdit), m_summary(new QLineEdit),
      m_recap(new QPlainTextEdit), m_recapProblem(plainLabel("recap problem")),
      m_formulas(new QPlainTextEdit), m_steps(new QListWidget), m_prover(new Background(this)) {
    guardFiles({[this] { return std::vector{pathOf(m_path)}; }, problemTeller(workspace)});
    setWindowTitle("My lesson[*]");
    m_title->setObjectName("lesson title");
    described(m_steps, "lesson steps", "Steps");
    const auto rename = [this] {
        const QString title = m_title->text().trimmed();
        m_lesson.title = title.isEmpty() ? blankLesson().title : title.toStdString();
        m_lesson.summary = m_summary->text().trimmed().toStdString();
        setUnsaved(true);
    };
    connect(m_title, &QLineEdit::textEdited, this, rename);
    connect(m_summary, &QLineEdit::textEdited, this, rename);
    connect(m_steps, &QListWidget::currentRowChanged, this, &LessonWorkshop::enableButtons);

    auto* middle = rowLayout({{m_steps, 1}, makeStepButtons()});
    auto* form = new QFormLayout(this);
    form->addRow("Title", m_title);
    form->addRow("Summary", m_summary);
    form->addRow(middle);
    addEnding(form);
    resize(480, 0);
    refresh(-1);
}

void LessonWorkshop::addEnding(QFormLayout* form) {
    m_recap->setPlaceholderText("What the student has learned. It is shown at the end.");
    m_formulas->setPlaceholderText("One on each line");
    m_recapProblem->setForegroundRole(kFailureRole);
    for (QPlainTextEdit* edit : {m_recap, m_formulas}) {
        edit->setTabChangesFocus(true);
        followLook(edit, [edit] { edit->setFixedHeight(3 * edit->fontMetrics().height() + 8); });
    }
    form->addRow("Recap", described(m_recap, "my recap", "Recap"));
    form->addRow("Formulas", described(m_formulas, "my formulas", "Formulas"));
    form->addRow(m_recapProblem);
    connect(m_recap, &QPlainTextEdit::textChanged, this, &LessonWorkshop::takeRecap);
    connect(m_formulas, &QPlainTextEdit::textChanged, this, [this] {
        m_lesson.formulas.clear();
        for (const QString& line : m_formulas->toPlainText().split('\n'))
            if (!line.trimmed().isEmpty())
                m_lesson.formulas.push_back(line.trimmed().toStdString());
        setUnsaved(true);
    });
}

// A half-typed figure stays out of the lesson, whose copy against a crash must always open.
void LessonWorkshop::takeRecap() {
    const Passage recap{m_recap->toPlainText().trimmed().toStdString(), {"Recap"}};
    try {
        checkPassage(recap);
        m_lesson.recap = recap;
        m_recapProblem->clear();
    } catch (const InputError& error) {
        m_recapProblem->setText(qText(error.what()));
    }
    setUnsaved(true);
}

QLayout* LessonWorkshop::makeStepButtons() {
    auto* column = columnLayout({}, {.spacing = 3});
    const auto add = [&](const QString& text, const QString& tip, std::function<bool(int)> works,
                         const std::function<void(int)>& act) {
        QPushButton* button = pushButton("workshop " + text.toLower().remove(u'…'), text, tip,
                                         [this, act] { act(m_steps->currentRow()); });
        button->setAutoDefault(false);
        column->addWidget(button);
        m_buttons.emplace_back(button, std::move(works));
    };
    const auto always = [](int /*row*/) { return true; };
    const auto chosen = [](int row) { return row >= 0; };
    add("Add this view…", "Add what the window shows as the last step", always,
        [this](int /*row*/) { addViewAsStep(); });
    add("Edit…", "Edit the step's text and question", chosen,
        [this](int row) { editStep(row, m_lesson.steps[row]); });
    add("Use this view", "Make what the window shows the step's scene", chosen, [this](int row) {
        LessonStep step = m_lesson.steps[row];
        step.scene = m_workspace->session.studyAsShown();
        restage(row, step);
    });
    add(
        "Reveal this view",
        "Show what the window shows once the step is answered, and read the answer from it",
        [this](int row) {
            return row >= 0 && m_lesson.steps[row].question &&
                   m_lesson.steps[row].question->kind != QuestionKind::Do;
        },
        [this](int row) {
            LessonStep step = m_lesson.steps[row];
            step.reveal = m_workspace->session.studyAsShown();
            restage(row, step);
        });
    add(
        "Move up", "Make it an earlier step", [](int row) { return row > 0; },
        [this](int /*row*/) { moveStep(-1); });
    add(
        "Move down", "Make it a later step",
        [this](int row) { return row >= 0 && row + 1 < std::ssize(m_lesson.steps); },
        [this](int /*row*/) { moveStep(1); });
    add("Remove", "Take the step out", chosen, [this](int row) { removeStep(row); });
    column->addSpacing(10);
    add("Play", "Take the lesson from this step, as a student would", chosen, [this](int row) {
        hide();
        emit playWanted(m_lesson, row);
    });
    add("Save…", "Save the lesson as a file", chosen, [this](int /*row*/) { save(); });
    add("New lesson", "Begin another", chosen, [this](int /*row*/) { takeUp(blankLesson(), {}); });
    return column;
}

void LessonWorkshop::addViewAsStep() {
    if (m_workspace->run.shown()) editStep(-1, {.scene = m_workspace->session.studyAsShown()});
}

void LessonWorkshop::editStep(int row, const LessonStep& step) {
    // A proof that fails late must not take the place of what is being typed.
    if (m_editor != nullptr) {
        emit m_workspace->notice("First finish the step that you are writing.");
        return;
    }
    m_editor = new StepEditor(step, parentWidget());
    m_editedRow = row;
    connect(m_editor, &StepEditor::edited, this, [this] { workChanged(); });
    connect(m_editor, &QDialog::finished, this, [this, wasShown = isVisible()] {
        m_editor = nullptr;
        emit editorChanged(nullptr);
        enableButtons();
        if (wasShown) show();
        workChanged();
    });
    connect(m_editor, &StepEditor::written, this, [this, row](LessonStep written) {
        if (row >= 0) {
            m_lesson.steps[row] = std::move(written);
            noteChange(row);
            return;
        }
        written.id = freeIdFrom(written.title, "step",
                                [this](const auto& id) { return m_lesson.find(id) != nullptr; });
        m_lesson.steps.push_back(std::move(written));
        noteChange(static_cast<int>(m_lesson.steps.size()) - 1);
        emit m_workspace->notice(
            QString("Added step %1. Lessons › My lesson has them all.").arg(m_lesson.steps.size()));
    });
    hide();
    enableButtons();
    emit editorChanged(m_editor);
}

void LessonWorkshop::closeEditor() {
    if (m_editor != nullptr) m_editor->done(QDialog::Rejected);
}

void LessonWorkshop::removeStep(int row) {
    const LessonStep& step = m_lesson.steps[row];
    askWhetherToRemove(this, QString("Remove step %1, %2?").arg(row + 1).arg(qText(step.title)),
                       [this, row, id = step.id] {
                           std::erase_if(m_lesson.steps,
                                         [&](const LessonStep& each) { return each.id == id; });
                           noteChange(std::min<int>(row, std::ssize(m_lesson.steps) - 1));
                       });
}

void LessonWorkshop::restage(int row, const LessonStep& step) {
    attemptOn(
        *m_prover,
        [step](const std::stop_token& stop) {
            proveStep(step, stop);
            return step;
        },
        [this, row](const LessonStep& proven) {
            m_lesson.steps[row] = proven;
            noteChange(row);
            emit m_workspace->notice(QString("Step %1 is updated.").arg(row + 1));
        },
        [this, row, step](const QString& problem) {
            emit m_workspace->notice("The step needs editing to suit this view. " + problem);
            editStep(row, step);
        });
}

void LessonWorkshop::moveStep(int by) {
    const int row = m_steps->currentRow();
    std::swap(m_lesson.steps[row], m_lesson.steps[row + by]);
    noteChange(row + by);
}

void LessonWorkshop::takeUp(const Lesson& lesson, const QString& path) {
    afterSaving([this, lesson, path] {
        closeEditor();
        m_recapProblem->clear();
        m_lesson = lesson;
        // Saving one variant over the file would lose the others.
        m_path = lesson.variants > 1 ? QString() : path;
        // Answers to a changed copy must not be marked against the original.
        if (m_path.isEmpty()) {
            m_lesson.id = blankLesson().id;
            m_lesson.edition = 1;
        }
        m_lesson.variant = 0;
        m_lesson.variants = 1;
        m_lesson.source.reset();
        if (lesson.variants > 1)
            emit m_workspace->notice(
                "This copy has only the variant that was open. To keep [vary], "
                "edit the lesson's file as text.");
        setUnsaved(false);
        refresh(lesson.steps.empty() ? -1 : 0);
        show();
    });
}

void LessonWorkshop::noteChange(int row) {
    setUnsaved(true);
    refresh(row);
}

void LessonWorkshop::refresh(int row) {
    // A proof under way is for a row that may have moved.
    m_prover->cancel();
    m_title->setText(qText(m_lesson.title));
    m_summary->setText(qText(m_lesson.summary));
    if (m_recapProblem->text().isEmpty()) {
        const QSignalBlocker quietRecap(m_recap);
        m_recap->setPlainText(qText(m_lesson.recap.source));
    }
    QStringList formulas;
    for (const std::string& formula : m_lesson.formulas)
        formulas << qText(formula);
    const QSignalBlocker quietFormulas(m_formulas);
    m_formulas->setPlainText(formulas.join('\n'));
    const QSignalBlocker quiet(m_steps);
    m_steps->clear();
    for (const LessonStep& step : m_lesson.steps)
        m_steps->addItem(QString::number(m_steps->count() + 1) + ". " + qText(step.title));
    m_steps->setCurrentRow(row);
    enableButtons();
    emit changed(!m_lesson.steps.empty());
}

void LessonWorkshop::enableButtons() {
    for (const auto& [button, works] : m_buttons)
        button->setEnabled(m_editor == nullptr && works(m_steps->currentRow()));
}

void LessonWorkshop::save(const std::function<void()>& then) {
    const QString fresh = qText(freeIdFrom(m_lesson.title, "lesson", [](auto&) { return false; }));
    chooseFileToSave(
        isVisible() ? this : parentWidget(), "Save the lesson",
        m_path.isEmpty() ? fresh + ".toml" : m_path, "Lessons (*.toml)",
        [this, then](const QString& path) { write(path, then); }, pathOf(m_path));
}

void LessonWorkshop::write(const QString& path, const std::function<void()>& then) {
    // Homework names a lesson by its id, so that is settled at the first save.
    if (m_path.isEmpty()) {
        const std::vector<Lesson> builtIn = builtInLessons();
        m_lesson.id = freeIdFrom(QFileInfo(path).completeBaseName().toStdString(), "lesson",
                                 [&](const std::string& id) {
                                     return std::ranges::count(builtIn, id, &Lesson::id) > 0;
                                 });
    }
    const auto saveIfItWorks = [&] {
        checkPassage({m_recap->toPlainText().toStdString(), {"Recap"}});
        recapOf(m_lesson);
        saveLesson(m_lesson, pathOf(path));
    };
    if (!tryOrTell(m_workspace, saveIfItWorks)) return;
    m_path = path;
    setUnsaved(false);
    emit m_workspace->notice("Saved " + path);
    if (then) then();
}

void LessonWorkshop::afterSaving(const std::function<void()>& proceed) {
    if (hasTyping()) {
        const auto goOn = [this, proceed] { afterSaving(proceed); };
        return askWhetherToSave(
            true, parentWidget(), "Keep what you have written for this step?",
            [this, goOn] { m_editor != nullptr ? m_editor->keep(goOn) : goOn(); },
            [this, goOn] {
                closeEditor();
                goOn();
            });
    }
    askWhetherToSave(
        hasUnsavedSteps(), parentWidget(), "Save your lesson, " + qText(m_lesson.title) + '?',
        [this, proceed] { save(proceed); }, proceed);
}

void LessonWorkshop::setUnsaved(bool unsaved) {
    m_unsaved = unsaved;
    setWindowModified(unsaved);
    workChanged();
}

bool LessonWorkshop::hasUnsavedSteps() const {
    return m_unsaved && !m_lesson.steps.empty();
}

bool LessonWorkshop::hasTyping() const {
    return m_editor != nullptr && m_editor->isEdited();
}

bool LessonWorkshop::isUnsaved() const {
    return hasUnsavedSteps() || hasTyping();
}

WorkDraft LessonWorkshop::draft() const {
    Lesson lesson = m_lesson;
    std::string typing;
    // Half-typed words may be no valid step, so they go in a comment, and a step holds the scene.
    if (hasTyping()) {
        LessonStep standIn = m_editor->step();
        standIn.id = freeIdFrom({}, "unfinished",
                                [this](const auto& id) { return m_lesson.find(id) != nullptr; });
        if (m_editedRow < 0) standIn.title = standIn.text.source = "Unfinished";
        lesson.steps.push_back(std::move(standIn));
        typing = jsonComment(kTypingTitle, {{"row", m_editedRow}, {"fields", m_editor->fields()}});
    }
    return {
        {qText(m_lesson.title), pathOf(m_path), pathOf(m_path)},
        [lesson = std::move(lesson), typing] { return typing + lessonText(lesson, kRootFolder); }};
}

void LessonWorkshop::recover(const std::filesystem::path& copy, const WorkLabel& label,
                             const Recovered& done) {
    Lesson lesson = openLesson(copy);
    const QJsonObject typing = jsonCommentIn(pathText(copy), kTypingTitle);
    LessonStep standIn = lesson.steps.back();
    if (!typing.isEmpty()) lesson.steps.pop_back();
    closeEditor();
    m_recapProblem->clear();
    m_lesson = std::move(lesson);
    m_path = pathText(label.savePath);
    noteChange(m_lesson.steps.empty() ? -1 : 0);
    show();
    if (!typing.isEmpty()) {
        const int row = typing["row"].toInt(-1);
        if (row >= 0 && row < std::ssize(m_lesson.steps)) {
            standIn.id = m_lesson.steps[row].id;
            editStep(row, standIn);
        } else {
            editStep(-1, {.scene = standIn.scene});
        }
        m_editor->setFields(typing["fields"].toObject());
    }
    done({});
}

} // namespace toroscope
