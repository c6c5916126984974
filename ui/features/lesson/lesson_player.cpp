#include "ui/features/lesson/lesson_player.h"

#include "core/teaching/lesson/student_edits.h"
#include "ui/features/lesson/attempt.h"
#include "ui/model/workspace.h"
#include "ui/widgets/problems.h"

#include <array>
#include <tuple>

namespace toroscope {
namespace {

bool moveAlike(const Study& one, const Study& other) {
    const auto movementOf = [](const Study& study) {
        const SavedView& view = study.view;
        return std::tie(study.at, study.shown, view.unfold, view.ringOrder, view.secondNode,
                        view.allocationStep);
    };
    return movementOf(one) == movementOf(other);
}

} // namespace

LessonPlayer::LessonPlayer(Workspace* workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_thread(new Background(this)) {
    const Session* session = &workspace->session;
    connect(session, &Session::opened, this, [this, session] {
        if (!m_lesson || session->isLoading()) return;
        if (!session->source().empty() || session->name() != qText(m_lesson->title)) leave();
    });
    // Queued, since the window has yet to take up the scene's view.
    connect(
        session, &Session::opened, this,
        [this, session] {
            if (m_lesson && !session->isLoading() && !m_movementSeen) emit sceneShown();
        },
        Qt::QueuedConnection);
    connect(session, &Session::changed, this, [this] {
        if (std::exchange(m_awaitsChanges, false)) answerWithChanges();
    });
    connect(session, &Session::refused, this, [this] { m_awaitsChanges = false; });
}

void LessonPlayer::start(LessonPtr lesson, std::size_t index, LessonRecord past, bool isAssigned) {
    m_isAssigned = isAssigned;
    m_furthest = 0;
    m_lesson = std::move(lesson);
    m_record = std::move(past);
    goTo(index);
}

bool LessonPlayer::owesAnswerUpTo(std::size_t index) const {
    return isAssigned() &&
           std::ranges::any_of(
               std::span(m_lesson->steps).first(index + 1),
               [this](const auto& each) { return each.question && !m_record.isSettled(each.id); });
}

void LessonPlayer::goTo(std::size_t index) {
    m_furthest = std::max(m_furthest, index);
    m_index = index;
    m_atRecap = false;
    m_awaitsChanges = false;
    m_record.step = step().id;
    setQuestionOpen(step().question.has_value());
    emit stepBegun();
    emit recordChanged();
    show(step().scene);
    emit m_workspace->lessonStepBegun(qText(m_lesson->id), qText(step().id));
    attemptOn(
        *m_thread,
        [lesson = m_lesson, index](const std::stop_token& stop) {
            return pageOf(lesson->steps[index], stop);
        },
        [this](const StepPage& page) { emit pageReady(page); }, problemTeller(m_workspace));
}

void LessonPlayer::goOn() {
    if (owesAnswerHere()) return;
    if (m_index + 1 < m_lesson->steps.size()) return goTo(m_index + 1);
    if (std::exchange(m_atRecap, true)) return;
    m_awaitsChanges = false;
    m_record.finished = true;
    setQuestionOpen(false);
    emit recapBegun();
    emit recordChanged();
    attemptOn(
        *m_thread,
        [lesson = m_lesson](const std::stop_token& stop) { return recapOf(*lesson, stop); },
        [this](const Prose& recap) { emit recapReady(recap); }, problemTeller(m_workspace));
}

void LessonPlayer::goBack() {
    if (m_atRecap || m_index > 0) goTo(m_atRecap ? m_index : m_index - 1);
}

void LessonPlayer::reopenScene() {
    show(m_onShow.value());
}

void LessonPlayer::setQuestionOpen(bool open) {
    if (std::exchange(m_questionOpen, open) != open) emit questionOpenChanged(open);
}

void LessonPlayer::leave() {
    m_thread->cancel();
    m_awaitsChanges = false;
    setQuestionOpen(false);
    const Session& session = m_workspace->session;
    const bool leavesScene = m_lesson && owesAnswerUpTo(m_lesson->steps.size() - 1) &&
                             session.name() == qText(m_lesson->title);
    if (!std::exchange(m_lesson, nullptr)) return;
    if (leavesScene) emit leftUnanswered();
    emit left();
}

void LessonPlayer::show(const Study& study, bool movementSeen) {
    m_movementSeen = movementSeen;
    m_onShow = study;
    m_workspace->session.openStudy(study, qText(m_lesson->title));
}

void LessonPlayer::answer(const QString& text) {
    // In the order of QuestionKind.
    constexpr std::array kReminders{"Type a number first.", "Choose one of the answers first.",
                                    "Click in the picture first.", "Make your change first."};
    if (text.isEmpty())
        return conclude(
            {.understood = false, .hint = {{kReminders[static_cast<int>(step().question->kind)]}}},
            {});
    attemptOn(
        *m_thread,
        [lesson = m_lesson, index = m_index, text](const std::stop_token& stop) {
            return judgeAnswer(lesson->steps[index], text.toStdString(), stop);
        },
        [this, text](const LessonVerdict& verdict) {
            if (verdict.understood) {
                m_record.noteTry(step().id, verdict.right);
                emit recordChanged();
                emit m_workspace->lessonAnswered(qText(m_lesson->id), qText(step().id), text);
            }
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
    m_record.noteShown(step().id);
    emit recordChanged();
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
    if (verdict.right) setQuestionOpen(false);
    if (verdict.right && step().reveal)
        show(*step().reveal, moveAlike(step().scene, *step().reveal));
    emit judged(verdict, given);
}

} // namespace toroscope
