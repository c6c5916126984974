#pragma once

#include "core/base/input_error.h"
#include "core/teaching/lesson/lesson.h"
#include "core/teaching/puzzle/puzzle.h"

#include <filesystem>

namespace toroscope {

inline constexpr int kHomeworkFormat = 2;

/// Stands among a question's tries where the student asked to be shown the answer.
inline constexpr std::string_view kAnswerShown = "(shown)";

struct LessonAnswers {
    LessonKey lesson;
    std::string step;
    std::vector<std::string> given; ///< every try, in order
    Origin origin;
};

struct PuzzleTry {
    std::string level;
    std::int64_t seed = 1;
    PuzzleMoves moves;
    /// For the student to read. Marking ignores it.
    std::optional<int> score;
    Origin origin;
};

/// What one student answered and played.
struct Homework {
    std::string student;
    std::vector<LessonAnswers> answers;
    std::vector<PuzzleTry> puzzles;
    std::string assignment; ///< its id, if this answers one

    void noteAnswer(const LessonKey& lesson, const std::string& step, std::string answer);
    /// Takes the tries of `other` in place of its own, unless its own go on from them.
    void catchUpWith(const LessonAnswers& other);
    /// Keeps one try at each puzzle: the best that is finished, or else the latest.
    void noteTry(PuzzleTry latest);
    const LessonAnswers* answersTo(const LessonKey& lesson, std::string_view step) const;
    const PuzzleTry* tryAt(std::string_view level, std::int64_t seed) const;
};

/// Variant 0 is for practice, so a student with a name gets one of the others if there are any.
int variantOfStudent(const Lesson& lesson, std::string_view name);

std::string homeworkText(const Homework& homework);

// These throw InputError.

Homework openHomework(const std::filesystem::path& path);
/// Once the student's name is read, a part that is wrong goes to `faults` and the rest is kept.
Homework salvageHomework(const std::filesystem::path& path, std::vector<InputError>& faults);
/// A save that fails leaves the old file whole.
void saveHomework(const Homework& homework, const std::filesystem::path& path);

} // namespace toroscope
