#include "core/teaching/homework/homework.h"

#include "core/base/text.h"

#include <algorithm>

namespace toroscope {

void Homework::noteAnswer(const LessonKey& lesson, const std::string& step, std::string answer) {
    if (answersTo(lesson, step) == nullptr) answers.push_back({lesson, step});
    answers[answersTo(lesson, step) - answers.data()].given.push_back(std::move(answer));
}

void Homework::catchUpWith(const LessonAnswers& other) {
    const LessonAnswers* own = answersTo(other.lesson, other.step);
    if (own == nullptr) {
        answers.push_back(other);
    } else if (std::ranges::mismatch(other.given, own->given).in1 != other.given.end()) {
        answers[own - answers.data()] = other;
    }
}

const LessonAnswers* Homework::answersTo(const LessonKey& lesson, std::string_view step) const {
    const auto found = std::ranges::find_if(answers, [&](const LessonAnswers& each) {
        return each.lesson == lesson && each.step == step;
    });
    return found == answers.end() ? nullptr : &*found;
}

void Homework::noteTry(PuzzleTry latest) {
    const PuzzleTry* kept = tryAt(latest.level, latest.seed);
    if (kept == nullptr) {
        puzzles.push_back(std::move(latest));
    } else if (latest.score >= kept->score) {
        puzzles[kept - puzzles.data()] = std::move(latest);
    }
}

const PuzzleTry* Homework::tryAt(std::string_view level, std::int64_t seed) const {
    const auto found = std::ranges::find_if(
        puzzles, [&](const PuzzleTry& each) { return each.level == level && each.seed == seed; });
    return found == puzzles.end() ? nullptr : &*found;
}

int variantOfStudent(const Lesson& lesson, std::string_view name) {
    if (lesson.variants == 1 || trimmed(name).empty()) return 0;
    return 1 + static_cast<int>(seedOfStudent(name) % (lesson.variants - 1));
}

} // namespace toroscope
