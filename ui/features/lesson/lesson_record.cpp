#include "ui/features/lesson/lesson_record.h"

#include <algorithm>

namespace toroscope {

LessonRecord::Result LessonRecord::resultOf(const std::string& stepId) const {
    const auto found = results.find(stepId);
    return found == results.end() ? Result::Unanswered : found->second;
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

} // namespace toroscope
