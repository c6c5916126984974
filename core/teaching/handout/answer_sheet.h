#pragma once

#include "core/machine/parts.h"
#include "core/teaching/handout/offered_changes.h"
#include "core/teaching/lesson/judge.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace toroscope {

struct JudgedAnswer {
    std::string text; ///< as `judgeAnswer` takes it
    Prose label;
    LessonVerdict verdict;
    double number = 0;
    std::optional<PartId> part;
    std::vector<int> changes; ///< which of the sheet's
};

/// A question with every answer judged beforehand, for where nothing can be simulated.
struct AnswerSheet {
    StepPage page;
    /// Every choice, unit, link or way to choose changes. Of numbers, the right one and then the
    /// foreseen misses.
    std::vector<JudgedAnswer> answers;
    std::size_t model = 0; ///< the one that Show me gives
    Prose hint;            ///< for any other number
    double margin = 0;     ///< within which a number counts as one of the answers
    std::vector<OfferedChange> changes;

    /// What can be clicked: each answer's part, or each change's if they all have one.
    std::vector<PartId> parts() const;
};

inline constexpr int kMostPartsToClick = 4096;

/// Without a question, it has only the page. Throws InputError.
AnswerSheet answerSheetOf(const LessonStep& step);

/// The step's scene after the changes of an answer to its `do` question.
Study sceneAfter(const LessonStep& step, const JudgedAnswer& answer);

} // namespace toroscope
