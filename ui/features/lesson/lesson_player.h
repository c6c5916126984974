#pragma once

#include "core/teaching/lesson/judge.h"

#include <QObject>

namespace toroscope {

class Background;
class Workspace;

using LessonPtr = std::shared_ptr<const Lesson>;

/// Takes a student through a lesson: puts each step's scene in the window, and judges the answers.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    LessonPlayer(Workspace* workspace, QObject* parent);

    /// Null when none is open.
    const LessonPtr& lesson() const { return m_lesson; }
    std::size_t index() const { return m_index; }
    const LessonStep& step() const { return m_lesson->steps[m_index]; }
    /// Whether the step's question, if it has one, has had its explanation.
    bool isExplained() const { return m_explained; }

    /// Replaces what is open, without asking.
    void start(LessonPtr lesson, std::size_t index = 0);
    void goTo(std::size_t index);
    void leave();

    void answer(const QString& text);
    /// Answers with what has been done to the scene.
    void answerWithChanges();
    void showAnswer();

signals:
    /// Before the step's scene loads.
    void stepBegun();
    void pageReady(const toroscope::StepPage& page);
    /// `given` is the answer that was shown, and is empty if the verdict is on the student's.
    void judged(const toroscope::LessonVerdict& verdict, const QString& given);
    void left();
    /// A link to the glossary was followed.
    void termWanted(const QString& term);

private:
    void show(const Study& study);
    void conclude(const LessonVerdict& verdict, const QString& given);

    Workspace* m_workspace;
    Background* m_thread;
    LessonPtr m_lesson;
    std::size_t m_index = 0;
    bool m_explained = false;
    bool m_awaitsChanges = false;
};

} // namespace toroscope
