#pragma once

#include "core/teaching/lesson/figure.h"
#include "core/teaching/lesson/prose.h"

#include <functional>
#include <stop_token>

// Everything here simulates. It throws InputError for a fault of the lesson's, and Cancelled.

namespace toroscope {

/// A step's words, with their figures filled in.
struct StepPage {
    Prose text;
    Prose ask;
    std::vector<Prose> choices;
    std::string unit; ///< of the number that is asked for
};

StepPage pageOf(const LessonStep& step, const std::stop_token& stop = {});
/// The question's own hint, if it has one.
Prose hintOf(const LessonStep& step, const std::stop_token& stop = {});
Prose recapOf(const Lesson& lesson, const std::stop_token& stop = {});

struct LessonVerdict {
    bool right = false;
    /// False if the text was no answer to this kind of question. Then it is not a try.
    bool understood = true;
    /// For an answer that is not right. It never holds the right one, and may be empty.
    Prose hint;
    /// Only for an answer that is right.
    Prose explanation;
};

/// An answer is a number, a choice's number from 1, the name of a unit or a link, or changes as in
/// student_edits.h. Any text may be given: one that makes no sense is wrong, with the reason.
LessonVerdict judgeAnswer(const LessonStep& step, std::string_view answer,
                          const std::stop_token& stop = {});

/// The same for many answers, with the scene simulated once. The step must have a question, and
/// outlive the judge.
using AnswerJudge = std::function<LessonVerdict(std::string_view answer)>;
AnswerJudge judgeOf(const LessonStep& step);

/// An answer that is right. The step must have a question.
std::string modelAnswer(const LessonStep& step, const std::stop_token& stop = {});

/// The value of a number's or a click's `answer`, or of a foreseen miss's.
Figure figureOfAnswer(const LessonStep& step, const Passage& answer,
                      const std::stop_token& stop = {});
/// How far a number may be from the answer, or from a foreseen miss, and still count as it.
double marginOfAnswer(const LessonStep& step, const std::stop_token& stop = {});

/// Checks that every scene runs, every figure can be read, and every question can be answered.
void proveStep(const LessonStep& step, const std::stop_token& stop = {});
/// In every variant.
void proveLesson(const Lesson& lesson, const std::stop_token& stop = {});

} // namespace toroscope
