#include "core/teaching/handout/answer_sheet.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/teaching/lesson/answer_key.h"
#include "core/teaching/lesson/figure.h"
#include "core/teaching/lesson/scene_reader.h"
#include "core/teaching/lesson/student_edits.h"

#include <algorithm>
#include <fmt/format.h>

namespace toroscope {
namespace {

void listNumbers(const LessonStep& step, AnswerSheet& sheet) {
    const auto add = [&](const Passage& passage) {
        const Figure figure = figureOfAnswer(step, passage);
        sheet.answers.push_back({.text = fmt::format("{}", *figure.number),
                                 .label = {{figure.text}},
                                 .number = *figure.number});
    };
    add(step.question->answer);
    for (const ForeseenMiss& miss : step.question->misses)
        add(miss.answer);
    sheet.margin = marginOfAnswer(step);
}

void listChoices(AnswerSheet& sheet) {
    for (const Prose& choice : sheet.page.choices)
        sheet.answers.push_back({std::to_string(sheet.answers.size() + 1), choice});
}

void listParts(const LessonStep& step, const std::string& model, AnswerSheet& sheet) {
    const Snapshot shown = SceneReader(step.scene).shown();
    const Machine& machine = shown.machine();
    const std::string_view noun = machine.partNoun(partsClickedAs(machine, model).front());
    std::vector<PartId> parts = machine.allParts().ids();
    std::erase_if(parts, [&](PartId part) { return machine.partNoun(part) != noun; });
    if (const auto count = std::ssize(parts); count > kMostPartsToClick)
        throw InputError(step.question->origin,
                         fmt::format("there are {} parts to click, and an export can hold {}",
                                     withCommas(count), withCommas(kMostPartsToClick)));
    for (const PartId part : parts)
        sheet.answers.push_back(
            {.text = machine.partName(part), .label = {{partPhrase(machine, part)}}, .part = part});
}

void listChanges(const LessonStep& step, const std::string& model, AnswerSheet& sheet) {
    sheet.changes = offeredChanges(step);
    const auto isSolving = [&](int index) { return sheet.changes[index].inSolution; };
    const auto solving = std::ranges::count(sheet.changes, true, &OfferedChange::inSolution);
    const int count = static_cast<int>(sheet.changes.size());
    for (const std::vector<int>& way : waysToChoose(count, step.question->mostChanges)) {
        JudgedAnswer answer{.changes = way};
        std::string label;
        for (const int index : way) {
            const char* gap = index == way.front() ? "" : "; ";
            answer.text += gap + sheet.changes[index].text;
            label += gap + sheet.changes[index].label;
        }
        answer.label = {{label}};
        // The order of the solution's changes may matter.
        if (std::ssize(way) == solving && std::ranges::all_of(way, isSolving)) answer.text = model;
        sheet.answers.push_back(std::move(answer));
    }
}

} // namespace

std::vector<PartId> AnswerSheet::parts() const {
    std::vector<PartId> all;
    for (const JudgedAnswer& answer : answers)
        if (answer.part) all.push_back(*answer.part);
    for (const OfferedChange& change : changes) {
        if (!change.part) return {};
        all.push_back(*change.part);
    }
    return all;
}

AnswerSheet answerSheetOf(const LessonStep& step) {
    AnswerSheet sheet{pageOf(step)};
    if (!step.question) return sheet;
    const std::string model = modelAnswer(step);
    switch (step.question->kind) {
    case QuestionKind::Number: listNumbers(step, sheet); break;
    case QuestionKind::Choice: listChoices(sheet); break;
    case QuestionKind::Click: listParts(step, model, sheet); break;
    case QuestionKind::Do: listChanges(step, model, sheet); break;
    }
    for (JudgedAnswer& answer : sheet.answers)
        answer.verdict = judgeAnswer(step, answer.text);
    auto found = std::ranges::find(sheet.answers, model, &JudgedAnswer::text);
    if (found == sheet.answers.end())
        found = std::ranges::find_if(sheet.answers,
                                     [](const JudgedAnswer& each) { return each.verdict.right; });
    if (found == sheet.answers.end())
        throw InputError(step.question->origin, "none of the answers that can be listed is right");
    sheet.model = static_cast<std::size_t>(found - sheet.answers.begin());
    sheet.hint = hintOf(step);
    return sheet;
}

Study sceneAfter(const LessonStep& step, const JudgedAnswer& answer) {
    Study study = step.scene;
    StudentEdits::parse(answer.text, study.at.value_or(Time{})).applyTo(study);
    return study;
}

} // namespace toroscope
