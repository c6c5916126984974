#pragma once

#include "core/teaching/lesson/judge.h"
#include "ui/features/lesson/lesson_record.h"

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
    /// What has been tried so far, and with what result.
    const LessonRecord& record() const { return m_record; }
    /// Whether the step has a question that has been neither answered correctly nor shown.
    bool isQuestionOpen() const { return m_questionOpen; }
    /// In an assignment, the questions come in order, and each must be answered or shown.
    bool isAssigned() const { return m_lesson && m_isAssigned; }
    /// Whether the student has come to a question of an assignment, and not settled it yet.
    bool owesAnswer() const { return owesAnswerUpTo(m_furthest); }
    bool owesAnswerHere() const { return owesAnswerUpTo(m_index); }
    /// After the last step, which is then still `step`.
    bool isAtRecap() const { return m_atRecap; }

    /// Replaces what is open, without asking. `past` is the pass to go on with.
    void start(LessonPtr lesson, std::size_t index = 0, LessonRecord past = {},
               bool isAssigned = false);
    void goTo(std::size_t index);
    /// To the next step, or from the last to the recap.
    void goOn();
    void goBack();
    /// Opens the scene on show again, and leaves the question as it is.
    void reopenScene();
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
    void questionOpenChanged(bool open);
    /// A step's scene is in the window, or a reveal that has not been seen to move yet.
    void sceneShown();
    void recapBegun();
    void recapReady(const toroscope::Prose& recap);
    void recordChanged();
    /// Just before `left`, if an assignment has questions left. The scene could answer them.
    void leftUnanswered();
    void left();
    /// A link to the glossary was followed.
    void termWanted(const QString& term);

private:
    void show(const Study& study, bool movementSeen = false);
    bool owesAnswerUpTo(std::size_t index) const;
    void setQuestionOpen(bool open);
    void conclude(const LessonVerdict& verdict, const QString& given);

    Workspace* m_workspace;
    Background* m_thread;
    LessonPtr m_lesson;
    std::size_t m_index = 0;
    std::size_t m_furthest = 0;
    bool m_isAssigned = false;
    LessonRecord m_record;
    std::optional<Study> m_onShow;
    bool m_movementSeen = false; ///< that of the scene on show
    bool m_questionOpen = false;
    bool m_atRecap = false;
    bool m_awaitsChanges = false;
};

} // namespace toroscope
