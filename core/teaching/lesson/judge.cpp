#include "core/teaching/lesson/judge.h"

#include "core/base/phrases.h"
#include "core/base/table/number_spelling.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/scenario/view_targets.h"
#include "core/teaching/lesson/answer_key.h"
#include "core/teaching/lesson/arithmetic.h"
#include "core/teaching/lesson/condition.h"
#include "core/teaching/lesson/lesson_file.h"
#include "core/teaching/lesson/scene_reader.h"
#include "core/teaching/lesson/student_edits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {
namespace {

LessonVerdict notAnAnswer(std::string why) {
    return {.understood = false, .hint = {{std::move(why)}}};
}

/// Judges the answers to one step's question.
class StepExaminer {
public:
    StepExaminer(const LessonStep& step, const std::stop_token& stop)
        : m_step(step), m_question(step.question.value()), m_stop(stop),
          m_outcome(step.outcome(), stop) {
        if (step.reveal) m_scene.emplace(step.scene, stop);
    }

    LessonVerdict judge(std::string_view answer) {
        switch (m_question.kind) {
        case QuestionKind::Number: return judgeNumber(answer);
        case QuestionKind::Choice: return judgeChoice(answer);
        case QuestionKind::Click: return judgeClick(answer);
        case QuestionKind::Do: break;
        }
        return judgeDeeds(answer);
    }

    std::string modelAnswer() {
        switch (m_question.kind) {
        case QuestionKind::Number: return fmt::format("{}", *figure(m_question.answer).number);
        case QuestionKind::Choice: return std::to_string(firstRightChoice() + 1);
        case QuestionKind::Click: return figure(m_question.answer).parts->front();
        case QuestionKind::Do: break;
        }
        return m_question.solution.source;
    }

    void prove() {
        if (m_question.kind == QuestionKind::Do) proveGoal();
        const LessonVerdict verdict = judge(modelAnswer());
        if (!verdict.right)
            throw InputError(m_question.solution.empty() ? m_question.answer.origin
                                                         : m_question.solution.origin,
                             "its own answer is judged wrong. " + plainText(verdict.hint));
        for (const LessonChoice& choice : m_question.choices) {
            isRight(choice);
            fillPassage(choice.why, m_outcome);
        }
        for (const ForeseenMiss& miss : m_question.misses) {
            figure(miss.answer);
            fillPassage(miss.why, m_outcome);
        }
        fillPassage(m_question.hint, scene());
    }

    Figure figure(const Passage& answer) {
        return readAnswerKey(answer, m_question.kind, m_outcome);
    }

    double margin() {
        // Half of the last digit that a figure shows. Arithmetic can give far smaller numbers.
        constexpr double kRounding = 0.05;
        const double size = soleFigure(m_question.answer.source)
                                ? 1
                                : std::min(1.0, std::abs(*figure(m_question.answer).number));
        return m_question.within.value_or(kRounding * size) + 1e-9;
    }

private:
    SceneReader& scene() { return m_scene ? *m_scene : m_outcome; }

    static std::optional<std::string> shortfall(const std::vector<Passage>& conditions,
                                                SceneReader& scene) {
        for (const Passage& condition : conditions)
            if (auto found = shortfallOf(condition, scene)) return found;
        return std::nullopt;
    }

    /// Judging would take a fault of the goal's for one of the solution's.
    void proveGoal() {
        SceneReader solved = blaming(m_question.solution.origin, [this] {
            Study study = m_step.scene;
            StudentEdits::parse(m_question.solution.source, study.at.value_or(Time{}))
                .applyTo(study);
            SceneReader reader(std::move(study), m_stop);
            reader.shown();
            return reader;
        });
        if (shortfall(m_question.goal, solved)) return;
        fillPassage(m_question.explain, solved);
        try {
            if (shortfall(m_question.goal, m_outcome)) return;
        } catch (const InputError&) {
            return; // the goal is about something that only the change brings about
        }
        throw InputError(m_question.goal.front().origin, "the goal is met before any change");
    }

    static void addParagraph(Prose& prose, const Passage& passage, SceneReader& scene) {
        if (passage.empty()) return;
        if (!prose.empty()) prose.push_back({"\n"});
        std::ranges::move(fillPassage(passage, scene), std::back_inserter(prose));
    }

    LessonVerdict accept(SceneReader& outcome, const Passage& remark = {}) {
        LessonVerdict verdict{.right = true};
        addParagraph(verdict.explanation, remark, outcome);
        addParagraph(verdict.explanation, m_question.explain, outcome);
        return verdict;
    }

    LessonVerdict reject(const Passage& why = {}) {
        return {.hint = why.empty() ? fillPassage(m_question.hint, scene())
                                    : fillPassage(why, m_outcome)};
    }

    /// For a question whose answer is a figure. `given` says whether the student gave one.
    template <typename Given>
    LessonVerdict compare(const Given& given) {
        if (given(figure(m_question.answer))) return accept(m_outcome);
        for (const ForeseenMiss& miss : m_question.misses)
            if (given(figure(miss.answer))) return reject(miss.why);
        return reject();
    }

    LessonVerdict judgeNumber(std::string_view answer) {
        const std::string_view unit = figure(m_question.answer).unit;
        if (answer.ends_with(unit)) answer.remove_suffix(unit.size());
        const auto number = typedNumber(answer);
        if (!number) return notAnAnswer("Give a number.");
        const double within = margin();
        return compare(
            [&](const Figure& truth) { return std::abs(*truth.number - *number) <= within; });
    }

    std::string_view nounClickedFor(const Figure& truth) {
        const Snapshot outcome = m_outcome.shown();
        const Machine& machine = outcome.machine();
        return machine.partNoun(partsClickedAs(machine, truth.parts->front()).front());
    }

    LessonVerdict judgeClick(std::string_view answer) {
        const Snapshot clicked = scene().shown();
        const Machine& machine = clicked.machine();
        std::vector<PartId> parts;
        try {
            parts = partsClickedAs(machine, answer);
        } catch (const InputError& error) {
            return notAnAnswer(error.cause());
        }
        if (parts.size() != 1) return notAnAnswer("Name one unit or link.");
        const std::string name = machine.partName(parts.front());
        const std::string_view wanted = nounClickedFor(figure(m_question.answer));
        if (machine.partNoun(parts.front()) != wanted)
            return notAnAnswer(
                fmt::format("That is {}. Click a {}.", partPhrase(machine, parts.front()), wanted));
        return compare(
            [&](const Figure& truth) { return std::ranges::count(*truth.parts, name) > 0; });
    }

    bool isRight(const LessonChoice& choice) {
        return !choice.when.empty() && !shortfall(choice.when, m_outcome);
    }

    std::size_t firstRightChoice() {
        for (std::size_t index = 0; index < m_question.choices.size(); ++index)
            if (isRight(m_question.choices[index])) return index;
        throw InputError(m_question.origin, "the simulation makes none of the choices right");
    }

    LessonVerdict judgeChoice(std::string_view answer) {
        const auto number = parseInteger(answer);
        if (!number || *number < 1 || *number > std::ssize(m_question.choices))
            return notAnAnswer(fmt::format("Choose from 1 to {}.", m_question.choices.size()));
        const LessonChoice& chosen = m_question.choices[*number - 1];
        return isRight(chosen) ? accept(m_outcome, chosen.why) : reject(chosen.why);
    }

    /// Empty if the question allows them.
    std::optional<std::string> objectionTo(const StudentEdits& edits) const {
        for (const std::string_view name : edits.names())
            if (std::ranges::count(m_question.may, name) == 0)
                return fmt::format("You used {}, and this question allows only {}.", name,
                                   fmt::join(m_question.may, ", "));
        if (std::ssize(edits.names()) > m_question.mostChanges)
            return fmt::format("You made {}, and this question allows {}.",
                               counted(std::ssize(edits.names()), "change"),
                               m_question.mostChanges);
        return std::nullopt;
    }

    LessonVerdict judgeDeeds(std::string_view answer) {
        std::optional<SceneReader> changed;
        try {
            const StudentEdits edits =
                StudentEdits::parse(answer, m_step.scene.at.value_or(Time{}));
            if (edits.names().empty()) return notAnAnswer("Nothing has been changed yet.");
            if (auto objection = objectionTo(edits)) return {.hint = {{*objection}}};
            Study study = m_step.scene;
            edits.applyTo(study);
            changed.emplace(std::move(study), m_stop).shown();
        } catch (const InputError& error) {
            return notAnAnswer(error.cause());
        }
        LessonVerdict verdict;
        try {
            const auto missed = shortfall(m_question.goal, *changed);
            if (!missed) return accept(*changed);
            verdict.hint = {{"After your change, " + *missed + '.'}};
        } catch (const InputError& error) {
            // The change may have done away with what the goal is about.
            verdict.hint = {{"After your change, " + error.cause() + '.'}};
        }
        addParagraph(verdict.hint, m_question.hint, scene());
        return verdict;
    }

    const LessonStep& m_step;
    const LessonQuestion& m_question;
    std::stop_token m_stop;
    SceneReader m_outcome;
    std::optional<SceneReader> m_scene; ///< if that is not the outcome
};

/// The window would otherwise refuse it only when the student gets there.
void proveScene(const Study& study, const std::stop_token& stop) {
    SceneReader reader(study, stop);
    const Snapshot shown = reader.shown();
    const ViewTargets targets = findViewTargets(study.view, shown.machine(), shown.workload());
    if (!targets.misfits.empty()) throw InputError(targets.misfits.front());
    if (study.beside) reader.snapshotOf(*study.beside, study.at);
}

void proveVariant(const Lesson& lesson, const std::stop_token& stop) {
    for (const LessonStep& step : lesson.steps)
        proveStep(step, stop);
    recapOf(lesson, stop);
}

} // namespace

StepPage pageOf(const LessonStep& step, const std::stop_token& stop) {
    SceneReader scene(step.scene, stop);
    StepPage page{fillPassage(step.text, scene)};
    if (!step.question) return page;
    page.ask = fillPassage(step.question->ask, scene);
    for (const LessonChoice& choice : step.question->choices)
        page.choices.push_back(fillPassage(choice.text, scene));
    if (step.question->kind == QuestionKind::Number)
        page.unit = StepExaminer(step, stop).figure(step.question->answer).unit;
    return page;
}

Prose hintOf(const LessonStep& step, const std::stop_token& stop) {
    SceneReader scene(step.scene, stop);
    return step.question ? fillPassage(step.question->hint, scene) : Prose();
}

Prose recapOf(const Lesson& lesson, const std::stop_token& stop) {
    if (lesson.steps.empty()) return {};
    SceneReader last(lesson.steps.back().outcome(), stop);
    return fillPassage(lesson.recap, last);
}

LessonVerdict judgeAnswer(const LessonStep& step, std::string_view answer,
                          const std::stop_token& stop) {
    if (!step.question) return notAnAnswer("This step asks nothing.");
    return StepExaminer(step, stop).judge(trimmed(answer));
}

AnswerJudge judgeOf(const LessonStep& step) {
    return [examiner = std::make_shared<StepExaminer>(step, std::stop_token())](
               std::string_view answer) { return examiner->judge(trimmed(answer)); };
}

std::string modelAnswer(const LessonStep& step, const std::stop_token& stop) {
    return StepExaminer(step, stop).modelAnswer();
}

Figure figureOfAnswer(const LessonStep& step, const Passage& answer, const std::stop_token& stop) {
    return StepExaminer(step, stop).figure(answer);
}

double marginOfAnswer(const LessonStep& step, const std::stop_token& stop) {
    return StepExaminer(step, stop).margin();
}

void proveStep(const LessonStep& step, const std::stop_token& stop) {
    blaming(step.origin, [&] {
        proveScene(step.scene, stop);
        if (step.reveal) proveScene(*step.reveal, stop);
        pageOf(step, stop);
        if (step.question) StepExaminer(step, stop).prove();
    });
}

void proveLesson(const Lesson& lesson, const std::stop_token& stop) {
    proveVariant(lesson, stop);
    for (int variant = 0; variant < lesson.variants; ++variant) {
        if (variant == lesson.variant) continue;
        try {
            const Lesson other = variantOf(lesson, variant);
            for (const LessonStep& step : other.steps)
                if (lesson.find(step.id) == nullptr)
                    throw InputError(step.origin, "a step's id must not vary");
            proveVariant(other, stop);
        } catch (const InputError& error) {
            throw InputError(error.origin(), fmt::format("with value {} of each list in [vary]: {}",
                                                         variant + 1, error.cause()));
        }
    }
}

} // namespace toroscope
