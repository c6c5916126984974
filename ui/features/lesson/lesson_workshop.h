#pragma once

#include "core/teaching/lesson/lesson.h"
#include "ui/widgets/qt_classes.h"
#include "ui/widgets/unsaved_work.h"

#include <QDialog>

namespace toroscope {

class Background;
class StepEditor;
class Workspace;

/// The lesson that the user is writing: its steps, their order, and its file.
class LessonWorkshop : public QDialog, public UnsavedWork {
    Q_OBJECT

public:
    LessonWorkshop(Workspace* workspace, QWidget* window);

    void addViewAsStep();
    /// Takes up `lesson` in place of the one being written. With no `path`, it becomes a new one.
    void takeUp(const Lesson& lesson, const QString& path);
    void save(const std::function<void()>& then = {});

    bool isUnsaved() const override;
    WorkDraft draft() const override;
    void afterSaving(const std::function<void()>& proceed) override;
    void recover(const std::filesystem::path& copy, const WorkLabel& label,
                 const Recovered& done) override;

signals:
    void playWanted(const toroscope::Lesson& lesson, std::size_t step);
    void changed(bool hasSteps);
    /// For the window to put beside the scene. Null when it has closed.
    void editorChanged(QWidget* editor);

private:
    QLayout* makeStepButtons();
    void addEnding(QFormLayout* form);
    void takeRecap();
    void setUnsaved(bool unsaved);
    bool hasUnsavedSteps() const;
    bool hasTyping() const;
    void write(const QString& path, const std::function<void()>& then);
    /// Keeps `step` in the row only if its figures and its question still stand.
    void restage(int row, const LessonStep& step);
    void editStep(int row, const LessonStep& step);
    void closeEditor();
    void removeStep(int row);
    void moveStep(int by);
    void noteChange(int row);
    void refresh(int row);
    void enableButtons();

    Workspace* m_workspace;
    Lesson m_lesson;
    QString m_path;
    bool m_unsaved = false;
    QLineEdit* m_title;
    QLineEdit* m_summary;
    QPlainTextEdit* m_recap;
    QLabel* m_recapProblem;
    QPlainTextEdit* m_formulas;
    QListWidget* m_steps;
    Background* m_prover;
    StepEditor* m_editor = nullptr; ///< while one is open
    int m_editedRow = -1;           ///< -1 for a new step
    /// Each with the rows for which it works.
    std::vector<std::pair<QPushButton*, std::function<bool(int)>>> m_buttons;
};

} // namespace toroscope
