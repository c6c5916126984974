#pragma once

#include "core/teaching/lesson/lesson.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>
#include <QJsonObject>

#include <functional>

namespace toroscope {

class Background;

/// Edits a step's words and question, beside its scene. It closes only once the simulation can bear
/// them out.
class StepEditor : public QDialog {
    Q_OBJECT

public:
    StepEditor(LessonStep step, QWidget* parent);

    /// As it was given, before any typing.
    const LessonStep& step() const { return m_step; }
    /// What each field holds, right or wrong, by the field's name.
    QJsonObject fields() const;
    void setFields(const QJsonObject& fields);
    bool isEdited() const { return fields() != m_firstFields; }

    void accept() override { keep({}); }
    /// Calls `then` only if the step works, and so has been written.
    void keep(const std::function<void()>& then);
    /// Asks first, if anything has been typed.
    void reject() override;

signals:
    void edited();
    void written(const toroscope::LessonStep& step);

private:
    QLineEdit* addLine(const QString& label, const std::string& text, const QString& example);
    QPlainTextEdit* addText(const QString& label, const QString& text, const QString& example,
                            int stretch);
    QWidget* makeFigureButton();
    QLayout* makeExtras();
    void addQuestion(const LessonQuestion& question);
    void addChoices(const std::vector<LessonChoice>& choices);
    void suitKind();
    void showAnswerValue();
    /// Makes it one of `fields`.
    template <typename Field, typename Signal>
    void watch(Field* field, const QString& name, Signal changed);
    // These throw InputError, naming the field.
    LessonStep readStep() const;
    LessonQuestion readQuestion(QuestionKind kind) const;
    std::vector<LessonChoice> readChoices() const;

    LessonStep m_step;
    QFormLayout* m_form;
    QLabel* m_problem;
    Background* m_prover;
    Background* m_calculator;
    QList<QWidget*> m_fields;
    QJsonObject m_firstFields;
    QLineEdit* m_title = nullptr;
    QPlainTextEdit* m_text = nullptr;
    QList<QCheckBox*> m_extras;
    QComboBox* m_kind = nullptr;
    QLineEdit* m_ask = nullptr;
    QLineEdit* m_answer = nullptr;
    QLabel* m_value = nullptr;
    QLineEdit* m_within = nullptr;
    QTableWidget* m_choices = nullptr;
    QPlainTextEdit* m_goal = nullptr;
    QLineEdit* m_may = nullptr;
    QSpinBox* m_most = nullptr;
    QLineEdit* m_solution = nullptr;
    QLineEdit* m_hint = nullptr;
    QPlainTextEdit* m_explain = nullptr;
};

} // namespace toroscope
