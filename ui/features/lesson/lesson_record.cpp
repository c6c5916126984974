#include "ui/features/lesson/lesson_record.h"

#include "core/teaching/homework/homework.h"
#include "core/teaching/lesson/judge.h"

#include <algorithm>

namespace toroscope {

LessonRecord::Result LessonRecord::resultOf(const std::string& stepId) const {
    const auto found = results.find(stepId);
    return found == results.end() ? Result::Unanswered : found->second;
}

bool LessonRecord::isSettled(const std::string& stepId) const {
    return resultOf(stepId) != Result::Unanswered && resultOf(stepId) != Result::Wrong;
}

void LessonRecord::noteTry(const std::string& stepId, bool right) {
    Result& result = results[stepId];
    if (result == Result::Unanswered) {
        result = right ? Result::FirstTry : Result::Wrong;
    } else if (result == Result::Wrong && right) {
        result = Result::LaterTry;
    }
}

void LessonRecord::noteShown(const std::string& stepId) {
    if (Result& result = results[stepId]; result == Result::Unanswered || result == Result::Wrong)
        result = Result::Shown;
}

int LessonRecord::score(const Lesson& lesson) const {
    return static_cast<int>(std::ranges::count_if(lesson.steps, [this](const LessonStep& each) {
        return each.question && resultOf(each.id) == Result::FirstTry;
    }));
}

LessonRecord recordOf(const Lesson& lesson, const Homework& homework) {
    LessonRecord record;
    for (const LessonStep& step : lesson.steps) {
        const LessonAnswers* tries = homework.answersTo(lesson.key(), step.id);
        if (tries == nullptr || !step.question) continue;
        const AnswerJudge judge = judgeOf(step);
        for (const std::string& answer : tries->given) {
            if (record.isSettled(step.id)) break;
            if (answer == kAnswerShown) {
                record.noteShown(step.id);
            } else if (const LessonVerdict verdict = judge(answer); verdict.understood) {
                record.noteTry(step.id, verdict.right);
            }
        }
    }
    return record;
}

} // namespace toroscope
