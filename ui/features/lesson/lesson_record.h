#pragma once

#include "core/teaching/lesson/lesson.h"

#include <map>

namespace toroscope {

struct Homework;

/// What has happened in one pass through a lesson.
struct LessonRecord {
    enum class Result { Unanswered, Wrong, FirstTry, LaterTry, Shown };

    std::map<std::string, Result> results; ///< by step id
    std::string step;                      ///< the one that was open last
    bool finished = false;

    Result resultOf(const std::string& stepId) const;
    /// Whether it has been answered correctly, or shown.
    bool isSettled(const std::string& stepId) const;
    /// Once a question has been answered or shown, its result stays.
    void noteTry(const std::string& stepId, bool right);
    void noteShown(const std::string& stepId);
    /// The questions that were right at the first try, as homework counts them.
    int score(const Lesson& lesson) const;
};

/// The pass that the homework holds. It simulates, and throws InputError.
LessonRecord recordOf(const Lesson& lesson, const Homework& homework);

} // namespace toroscope
