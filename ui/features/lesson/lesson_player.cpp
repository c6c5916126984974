#include "ui/features/lesson/lesson_player.h"

#include "core/teaching/lesson/student_edits.h"
#include "ui/features/lesson/attempt.h"
#include "ui/model/workspace.h"
#include "ui/widgets/problems.h"

namespace toroscope {

LessonPlayer::LessonPlayer(Workspace* workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_thread(new Background(this)) {
    const Session* session = &workspace->session;
    connect(session, &Session::opened, this, [this, session] {
        if (!m_lesson || session->isLoading()) return;
        if (!session->source().empty() || session->name() != qText(m_lesson->title)) leave();
    });
    connect(session, &Session::changed, this, [this] {
        if (std::exchange(m_awaitsChanges, false)) answerWithChanges();
    });
    connect(session, &Session::refused, this, [this] { m_awaitsChanges = false; });
}

void LessonPlayer::start(LessonPtr lesson, std::size_t index) {
    m_lesson = std::move(lesson);
    goTo(index);
}

void LessonPlayer::goTo(std::size_t index) {
    m_index = index;
    m_explained = !step().question;
    m_awaitsChanges = false;
    emit stepBegun();
    show(step().scene);
    emit m_workspace->lessonStepBegun(qText(m_lesson->id), qText(step().id));
    attemptOn(
        *m_thread,
        [lesson = m_lesson, index](const std::stop_token& stop) {
            return pageOf(lesson->steps[index], stop);
        },
        [this](const StepPage& page) { emit pageReady(page); }, problemTeller(m_workspace));
}

void LessonPlayer::leave() {
    m_thread->cancel();
    m_awaitsChanges = false;
    if (std::exchange(m_lesson, nullptr)) emit left();
}

void LessonPlayer::show(const Study& study) {
    m_workspace->session.openStudy(study, qText(m_lesson->title));
}

void LessonPlayer::answer(const QString& text) {
    attemptOn(
        *m_thread,
        [lesson = m_lesson, index = m_index, text](const std::stop_token& stop) {
            return judgeAnswer(lesson->steps[index], text.toStdString(), stop);
        },
        [this, text](const LessonVerdict& verdict) {
            if (verdict.understood)
                emit m_workspace->lessonAnswered(qText(m_lesson->id), qText(step().id), text);
            conclude(verdict, {});
        },
        problemTeller(m_workspace));
}

void LessonPlayer::answerWithChanges() {
    const Session& session = m_workspace->session;
    m_awaitsChanges = session.isLoading();
    if (!m_awaitsChanges)
        answer(qText(StudentEdits::between(step().scene.scenario(), session.scenario()).text()));
}

void LessonPlayer::showAnswer() {
    emit m_workspace->lessonAnswerShown(qText(m_lesson->id), qText(step().id));
    attemptOn(
        *m_thread,
        [lesson = m_lesson, index = m_index](const std::stop_token& stop) {
            const std::string model = modelAnswer(lesson->steps[index], stop);
            return std::pair(model, judgeAnswer(lesson->steps[index], model, stop));
        },
        [this](const std::pair<std::string, LessonVerdict>& shown) {
            if (step().question->kind == QuestionKind::Do && shown.second.right) {
                Study solved = step().scene;
                StudentEdits::parse(shown.first, solved.at.value_or(Time{})).applyTo(solved);
                solved.rename(solved.shown, solved.find("the answer") ? shown.first : "the answer");
                show(solved);
            }
            conclude(shown.second, qText(shown.first));
        },
        problemTeller(m_workspace));
}

void LessonPlayer::conclude(const LessonVerdict& verdict, const QString& given) {
    // A task that has failed is still open, so its explanation is kept back.
    m_explained =
        verdict.right || (verdict.understood && step().question->kind != QuestionKind::Do);
    if (m_explained && step().reveal) show(*step().reveal);
    emit judged(verdict, given);
}

} // namespace toroscope
