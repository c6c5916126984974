#include "ui/features/lesson/step_editor.h"

#include "core/base/text.h"
#include "core/teaching/lesson/figure.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/student_edits.h"
#include "core/teaching/lesson/words.h"
#include "ui/features/lesson/attempt.h"
#include "ui/model/look_change.h"
#include "ui/model/number_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/save_question.h"
#include "ui/widgets/screen_fit.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QMetaProperty>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTableWidget>

namespace toroscope {
namespace {

constexpr auto kBetweenConditions = " and ";

/// Its faults are blamed on the field's label.
Passage fieldPassage(const char* label, const QString& text) {
    return {text.trimmed().toStdString(), {label}};
}

Passage neededPassage(const char* label, const QString& text) {
    if (text.trimmed().isEmpty()) throw InputError({label}, "this is needed");
    return fieldPassage(label, text);
}

std::vector<Passage> fieldConditions(const char* label, const QString& text,
                                     const QString& separator) {
    std::vector<Passage> conditions;
    for (const QString& condition : text.split(separator))
        if (!condition.trimmed().isEmpty()) conditions.push_back(fieldPassage(label, condition));
    return conditions;
}

/// A file breaks its lines at its own width.
QString unwrapped(const Passage& passage) {
    return qText(passage.source).replace(QRegularExpression("(?<!\n)\n(?!\n)"), " ");
}

QString joinedConditions(const std::vector<Passage>& conditions, const QString& separator) {
    QStringList all;
    for (const Passage& condition : conditions)
        all << qText(condition.source);
    return all.join(separator);
}

} // namespace

StepEditor::StepEditor(LessonStep step, QWidget* parent)
    : QDialog(parent), m_step(std::move(step)), m_form(new QFormLayout),
      m_problem(plainLabel("step problem")), m_prover(new Background(this)),
      m_calculator(new Background(this)) {
    setAccessibleName("A step of your lesson");
    setAttribute(Qt::WA_DeleteOnClose);
    m_title = addLine("Title", m_step.title, {});
    m_text = addText("Text", unwrapped(m_step.text),
                     "{free-units} is filled in by the simulation, and [torus] links to the "
                     "glossary.",
                     5);
    m_form->addRow("Also show", makeExtras());
    addQuestion(m_step.question.value_or(LessonQuestion()));

    m_problem->setForegroundRole(kFailureRole);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setObjectName("keep step");
    connect(buttons, &QDialogButtonBox::accepted, this, &StepEditor::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &StepEditor::reject);
    auto* footer = rowLayout({makeFigureButton(), {buttons, 1}});
    auto* form = new QWidget;
    columnLayout({{m_form, 1}}, {.owner = form, .margins = kNoMargins});
    columnLayout({new QLabel("<b>A step of your lesson</b>"),
                  {scrollingIfCramped(form), 1},
                  m_problem,
                  footer},
                 {.owner = this});
    suitKind();
    m_firstFields = fields();
    followLook(this, [this] { setFixedWidth(34 * fontMetrics().height()); });
    setFocusProxy(m_title);
}

template <typename Field, typename Signal>
void StepEditor::watch(Field* field, const QString& name, Signal changed) {
    field->setObjectName("step " + name.toLower());
    m_fields << field;
    connect(field, changed, this, &StepEditor::edited);
}

QJsonObject StepEditor::fields() const {
    QJsonObject all;
    for (const QWidget* field : m_fields)
        all[field->objectName()] = field->metaObject()->userProperty().read(field).toJsonValue();
    return all;
}

void StepEditor::setFields(const QJsonObject& fields) {
    for (QWidget* field : m_fields)
        if (const QJsonValue value = fields[field->objectName()]; !value.isUndefined())
            field->metaObject()->userProperty().write(field, value.toVariant());
}

QLineEdit* StepEditor::addLine(const QString& label, const std::string& text,
                               const QString& example) {
    auto* entry = new QLineEdit(qText(text).simplified());
    watch(entry, label, &QLineEdit::textChanged);
    entry->setCursorPosition(0);
    entry->setPlaceholderText(example);
    m_form->addRow(label, entry);
    return entry;
}

QPlainTextEdit* StepEditor::addText(const QString& label, const QString& text,
                                    const QString& example, int stretch) {
    auto* edit = new QPlainTextEdit(text);
    watch(edit, label, &QPlainTextEdit::textChanged);
    edit->setPlaceholderText(example);
    edit->setTabChangesFocus(true);
    edit->setMinimumHeight(3 * fontMetrics().height());
    QSizePolicy policy = edit->sizePolicy();
    policy.setVerticalPolicy(QSizePolicy::Ignored);
    policy.setVerticalStretch(stretch);
    edit->setSizePolicy(policy);
    m_form->addRow(label, edit);
    return edit;
}

QLayout* StepEditor::makeExtras() {
    constexpr int kInRow = 3;
    auto* grid = new QGridLayout;
    for (const std::string_view name : kStepExtras) {
        auto* box = m_extras.emplace_back(new QCheckBox(qText(name)));
        box->setChecked(std::ranges::count(m_step.extras, name) > 0);
        watch(box, "shows " + box->text(), &QCheckBox::toggled);
        grid->addWidget(box, grid->count() / kInRow, grid->count() % kInRow);
    }
    return grid;
}

QWidget* StepEditor::makeFigureButton() {
    auto* button = new QPushButton("Insert a fi&gure");
    button->setToolTip("Put a value from the simulation at the cursor (Alt+F)");
    // The field that is being written must keep the focus.
    button->setFocusPolicy(Qt::NoFocus);
    auto* menu = new QMenu(button);
    menu->setObjectName("figures");
    QMenu* ofRun = menu->addMenu("Of the machine");
    QMenu* ofJob = menu->addMenu("Of a job");
    QMenu* ofUnit = menu->addMenu("Of a unit");
    QMenu* ofLab = menu->addMenu("Of the network lab");
    const SavedView& view = m_step.scene.view;
    for (const FigureEntry& entry : figureTable()) {
        QString figure = '{' + qText(entry.form()) + '}';
        if (!view.job.text.empty()) figure.replace("JOB", qText(asLessonWord(view.job.text)));
        if (!view.part.text.empty()) figure.replace("of UNIT", "of " + qText(view.part.text));
        QMenu* group = entry.isOfLab()                                              ? ofLab
                       : entry.of == FigureOf::Job                                  ? ofJob
                       : entry.of == FigureOf::Run || entry.of == FigureOf::Setting ? ofRun
                                                                                    : ofUnit;
        group->addAction(menuText(figure + '\t' + qText(entry.help).remove('`')), [this, figure] {
            if (auto* line = qobject_cast<QLineEdit*>(focusWidget())) {
                line->insert(figure);
            } else {
                auto* edit = qobject_cast<QPlainTextEdit*>(focusWidget());
                (edit != nullptr ? edit : m_text)->insertPlainText(figure);
            }
        });
    }
    button->setMenu(menu);
    return button;
}

void StepEditor::addQuestion(const LessonQuestion& question) {
    m_kind = new QComboBox;
    watch(m_kind, "kind", &QComboBox::currentIndexChanged);
    // After the first, in the order of QuestionKind.
    m_kind->addItems(
        {"Just read", "Predict a number", "Choose", "Click a unit or link", "Change the run"});
    m_kind->setCurrentIndex(m_step.question ? static_cast<int>(question.kind) + 1 : 0);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &StepEditor::suitKind);
    m_form->addRow("The student is to", m_kind);
    m_ask = addLine("Question", question.ask.source, {});
    m_answer =
        addLine("Answer", question.answer.source, "Such as 7, {largest-fit} or {units} * 2 - 1");
    m_value = plainLabel("step answer value");
    m_form->addRow(QString(), m_value);
    connect(m_answer, &QLineEdit::textChanged, this, &StepEditor::showAnswerValue);
    m_within = addLine("Within", {}, "How far off is still right");
    if (question.within) m_within->setText(QString::number(*question.within));
    addChoices(question.choices);
    m_goal = addText("Goal", joinedConditions(question.goal, "\n"),
                     "A condition on each line, such as {state of 2} = running", 2);
    QStringList allowed;
    for (const std::string& name : question.may)
        allowed << qText(name);
    m_may = addLine("May use", allowed.join(", ").toStdString(),
                    "Settings and actions, such as network, fail-link");
    m_most = new WholeBox;
    watch(m_most, "most changes", &QSpinBox::valueChanged);
    m_most->setRange(1, 1000);
    m_most->setValue(question.mostChanges);
    m_form->addRow("Most changes", m_most);
    m_solution = addLine("Solution", question.solution.source,
                         "Such as network = torus; fail-link x:0,0:0-1");
    m_hint = addLine("Hint", question.hint.source,
                     "Said after a wrong answer. Do not give the answer here");
    m_explain =
        addText("Explanation", unwrapped(question.explain), "Why the answer is what it is", 3);
}

void StepEditor::addChoices(const std::vector<LessonChoice>& choices) {
    constexpr int kUsualChoices = 5;
    m_choices = new QTableWidget(std::max<int>(kUsualChoices, std::ssize(choices) + 1), 3);
    m_choices->setHorizontalHeaderLabels({"Choice", "Right when", "Say if it is picked"});
    described(m_choices, "step choices", "Choices",
              "A choice is right when its condition holds, such as {state of 2} = "
              "waiting, or always");
    m_choices->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    for (int row = 0; row < m_choices->rowCount(); ++row) {
        const LessonChoice choice = row < std::ssize(choices) ? choices[row] : LessonChoice();
        const QStringList cells{qText(choice.text.source),
                                joinedConditions(choice.when, kBetweenConditions),
                                qText(choice.why.source)};
        for (int column = 0; column < cells.size(); ++column) {
            auto* entry = new QLineEdit(cells[column].simplified());
            entry->setAccessibleName(m_choices->horizontalHeaderItem(column)->text() + ", row " +
                                     QString::number(row + 1));
            watch(entry, entry->accessibleName(), &QLineEdit::textChanged);
            entry->setFrame(false);
            entry->setCursorPosition(0);
            m_choices->setCellWidget(row, column, entry);
        }
    }
    static_cast<QLineEdit*>(m_choices->cellWidget(0, 1))
        ->setPlaceholderText("{state of 2} = waiting");
    m_choices->setFocusPolicy(Qt::NoFocus); // its cells take it
    m_form->addRow(m_choices);
}

void StepEditor::suitKind() {
    const auto is = [this](QuestionKind kind) {
        return m_kind->currentIndex() == static_cast<int>(kind) + 1;
    };
    m_form->setRowVisible(m_ask, m_kind->currentIndex() > 0);
    m_form->setRowVisible(m_explain, m_kind->currentIndex() > 0);
    m_form->setRowVisible(m_answer, is(QuestionKind::Number) || is(QuestionKind::Click));
    m_form->setRowVisible(m_value, is(QuestionKind::Number) || is(QuestionKind::Click));
    m_form->setRowVisible(m_hint, m_kind->currentIndex() > 0);
    m_form->setRowVisible(m_within, is(QuestionKind::Number));
    m_form->setRowVisible(m_choices, is(QuestionKind::Choice));
    for (QWidget* field : QList<QWidget*>{m_goal, m_may, m_most, m_solution})
        m_form->setRowVisible(field, is(QuestionKind::Do));
    showAnswerValue();
}

void StepEditor::showAnswerValue() {
    const auto say = [this](const QString& text, QPalette::ColorRole role) {
        m_value->setForegroundRole(role);
        m_value->setText(text);
    };
    const auto kind = static_cast<QuestionKind>(std::max(0, m_kind->currentIndex() - 1));
    const Passage answer{m_answer->text().trimmed().toStdString()};
    if (answer.empty() || (kind != QuestionKind::Number && kind != QuestionKind::Click)) {
        m_calculator->cancel();
        return say("Its value will appear here.", kMutedRole);
    }
    LessonStep step = m_step;
    step.question = LessonQuestion{.kind = kind};
    attemptOn(
        *m_calculator,
        [step = std::move(step), answer](const std::stop_token& stop) {
            return figureOfAnswer(step, answer, stop);
        },
        [say](const Figure& value) {
            // A long time reads in hours, but a student types it in minutes.
            say("= " + (value.unit == "min" ? QString("%1 min").arg(*value.number)
                                            : qText(value.text)),
                QPalette::WindowText);
        },
        [say](const QString& problem) { say(problem, kFailureRole); });
}

std::vector<LessonChoice> StepEditor::readChoices() const {
    std::vector<LessonChoice> choices;
    for (int row = 0; row < m_choices->rowCount(); ++row) {
        const auto cell = [&](int column) {
            return static_cast<QLineEdit*>(m_choices->cellWidget(row, column))->text();
        };
        if (cell(0).trimmed().isEmpty()) continue;
        choices.push_back({fieldPassage("Choices", cell(0)),
                           fieldConditions("Choices", cell(1), kBetweenConditions),
                           fieldPassage("Choices", cell(2))});
    }
    if (choices.size() < 2) throw InputError({"Choices"}, "give two or more");
    return choices;
}

LessonQuestion StepEditor::readQuestion(QuestionKind kind) const {
    LessonQuestion question{
        .kind = kind, .ask = neededPassage("Question", m_ask->text()), .origin = {"Choices"}};
    if (kind == QuestionKind::Choice) {
        question.choices = readChoices();
    } else if (kind == QuestionKind::Do) {
        question.goal = fieldConditions(
            "Goal", qText(neededPassage("Goal", m_goal->toPlainText()).source), "\n");
        const Passage allowed = neededPassage("May use", m_may->text());
        for (const std::string_view name : splitAtAny(allowed.source, ", "))
            blaming(allowed.origin, [&] { checkDeedName(question.may.emplace_back(name)); });
        question.mostChanges = m_most->value();
        question.solution = neededPassage("Solution", m_solution->text());
    } else {
        question.answer = neededPassage("Answer", m_answer->text());
        if (m_step.question && m_step.question->kind == kind)
            question.misses = m_step.question->misses;
    }
    if (const Passage margin = fieldPassage("Within", m_within->text());
        kind == QuestionKind::Number && !margin.empty()) {
        question.within = parseNumber(margin.source);
        if (question.within.value_or(-1) < 0) throw InputError(margin.origin, "give 0 or more");
    }
    question.hint = fieldPassage("Hint", m_hint->text());
    question.explain = neededPassage("Explanation", m_explain->toPlainText());
    return question;
}

LessonStep StepEditor::readStep() const {
    LessonStep step = m_step;
    step.title = neededPassage("Title", m_title->text()).source;
    step.text = neededPassage("Text", m_text->toPlainText());
    step.extras.clear();
    for (int index = 0; index < m_extras.size(); ++index)
        if (m_extras[index]->isChecked()) step.extras.emplace_back(kStepExtras[index]);
    step.question.reset();
    if (m_kind->currentIndex() > 0)
        step.question = readQuestion(static_cast<QuestionKind>(m_kind->currentIndex() - 1));
    if (!step.question || step.question->kind == QuestionKind::Do) step.reveal.reset();
    return step;
}

void StepEditor::reject() {
    askWhetherToSave(
        isEdited(), this, "Keep what you have written for this step?", [this] { accept(); },
        [this] { QDialog::reject(); });
}

void StepEditor::keep(const std::function<void()>& then) {
    try {
        attemptOn(
            *m_prover,
            [step = readStep()](const std::stop_token& stop) {
                proveStep(step, stop);
                return step;
            },
            [this, then](const LessonStep& step) {
                emit written(step);
                QDialog::accept();
                if (then) then();
            },
            [this](const QString& problem) { m_problem->setText(problem); });
        m_problem->clear();
    } catch (const InputError& error) {
        m_problem->setText(qText(error.what()));
    }
}

} // namespace toroscope
