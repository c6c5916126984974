#pragma once

#include "core/scenario/study.h"

#include <algorithm>
#include <array>
#include <compare>
#include <memory>

namespace toroscope {

/// Text as its author wrote it, with its `{figures}` not yet filled in.
struct Passage {
    std::string source;
    Origin origin;

    bool empty() const { return source.empty(); }
};

struct LessonChoice {
    Passage text;
    std::vector<Passage> when; ///< it is right if all these hold; with none, it never is
    Passage why;               ///< said to whoever chooses it
};

/// A wrong answer that the author foresaw.
struct ForeseenMiss {
    Passage answer; ///< as the question's own
    Passage why;
};

enum class QuestionKind : std::uint8_t { Number, Choice, Click, Do };
inline constexpr std::array<std::string_view, 4> kQuestionKindNames{"number", "choice", "click",
                                                                    "do"};

struct LessonQuestion {
    QuestionKind kind = QuestionKind::Number;
    Passage ask;
    Passage hint; ///< for a wrong answer that has no `why` of its own
    Passage explain;

    Passage answer; ///< Number: arithmetic. Click: a figure, or the names of parts
    std::vector<ForeseenMiss> misses;
    std::optional<double> within; ///< Number: how far off is still right

    std::vector<LessonChoice> choices;

    std::vector<Passage> goal;    ///< Do: conditions on the student's run
    std::vector<std::string> may; ///< Do: the settings and actions that are allowed
    int mostChanges = 1;
    Passage solution; ///< Do: changes, as in student_edits.h

    Origin origin;
};

/// The parts of the window that a step can ask for, beside the machine. The last puts the line view
/// away.
inline constexpr std::array<std::string_view, 5> kStepExtras{"settings", "jobs", "panels", "charts",
                                                             "machine-only"};

struct LessonStep {
    std::string id; ///< unique in its lesson
    std::string title;
    Passage text;
    Study scene;
    /// Shown once the question is answered. The answer and its explanation are read from it.
    std::optional<Study> reveal;
    std::optional<LessonQuestion> question;
    std::vector<std::string> extras;
    Origin origin;

    const Study& outcome() const { return reveal ? *reveal : scene; }
};

inline constexpr int kMostVariants = 8;

/// Tells one set of questions from every other, since saved answers fit only their own.
struct LessonKey {
    std::string id;
    int edition = 1;
    int variant = 0;

    auto operator<=>(const LessonKey&) const = default;
};

struct LessonSource;

/// One variant of a lesson.
struct Lesson {
    std::string id;
    std::string title;
    std::string summary;
    std::vector<LessonStep> steps;
    Passage recap; ///< its figures are those of the last step's outcome
    std::vector<std::string> formulas;

    int edition = 1;
    int variant = 0;
    int variants = 1;
    /// What it was read from, which holds the other variants. Null for one made in memory.
    std::shared_ptr<const LessonSource> source;

    LessonKey key() const { return {id, edition, variant}; }
    int questions() const {
        return static_cast<int>(std::ranges::count_if(
            steps, [](const LessonStep& step) { return step.question.has_value(); }));
    }

    /// Null if there is none.
    const LessonStep* find(std::string_view stepId) const {
        for (const LessonStep& step : steps)
            if (step.id == stepId) return &step;
        return nullptr;
    }
};

} // namespace toroscope
