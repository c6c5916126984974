#include "core/base/files.h"
#include "core/base/text.h"
#include "core/scenario/input_files.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/toml_values.h"
#include "core/teaching/lesson/lesson_file.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

std::string lessonLine(std::string_view key, std::string_view text) {
    return trimmed(text).empty() ? "" : tomlLine(key, asTomlProse(text));
}

std::string lessonList(std::string_view key, const std::vector<std::string>& items) {
    return items.empty() ? "" : tomlLine(key, asTomlList(items, asTomlProse));
}

std::string conditionList(std::string_view key, const std::vector<Passage>& conditions) {
    std::vector<std::string> items;
    items.reserve(conditions.size());
    for (const Passage& condition : conditions)
        items.push_back(condition.source);
    return lessonList(key, items);
}

std::string questionTable(const LessonQuestion& question) {
    std::string text = "\n[step.question]\n" +
                       lessonLine("kind", kQuestionKindNames[static_cast<int>(question.kind)]) +
                       lessonLine("ask", question.ask.source) +
                       lessonLine("answer", question.answer.source);
    if (question.within) text += fmt::format("within = {}\n", *question.within);
    text += conditionList("goal", question.goal) + lessonList("may", question.may);
    if (question.mostChanges != 1) text += fmt::format("most = {}\n", question.mostChanges);
    text += lessonLine("solution", question.solution.source) +
            lessonLine("hint", question.hint.source) +
            lessonLine("explain", question.explain.source);
    for (const ForeseenMiss& miss : question.misses)
        text += "\n[[step.question.miss]]\n" + lessonLine("answer", miss.answer.source) +
                lessonLine("why", miss.why.source);
    for (const LessonChoice& choice : question.choices)
        text += "\n[[step.question.choice]]\n" + lessonLine("text", choice.text.source) +
                conditionList("when", choice.when) + lessonLine("why", choice.why.source);
    return text;
}

std::string sceneTables(const std::string& path, const Study& study,
                        const std::filesystem::path& folder) {
    return "\n[" + path + "]\n" + tomlTablesUnder(path, studyText(study, folder));
}

} // namespace

std::string lessonText(const Lesson& lesson, const std::filesystem::path& folder) {
    std::string text =
        fmt::format("format = {}\n", kLessonFormat) + lessonLine("lesson", lesson.id) +
        lessonLine("title", lesson.title) + lessonLine("summary", lesson.summary) +
        lessonLine("recap", lesson.recap.source) + lessonList("formulas", lesson.formulas);
    if (lesson.edition != 1) text += fmt::format("edition = {}\n", lesson.edition);
    for (const LessonStep& step : lesson.steps) {
        text += "\n[[step]]\n" + lessonLine("id", step.id) + lessonLine("title", step.title) +
                lessonList("show", step.extras) + lessonLine("text", step.text.source);
        if (step.question) text += questionTable(*step.question);
        text += sceneTables("step.scene", step.scene, folder);
        if (step.reveal) text += sceneTables("step.reveal.scene", *step.reveal, folder);
    }
    return text;
}

Paths inputFilesOf(const Lesson& lesson) {
    Paths paths;
    for (const LessonStep& step : lesson.steps)
        for (const Study* study : {&step.scene, &step.outcome()})
            appendPaths(paths, inputFilesOf(*study));
    if (lesson.variants > 1 && lesson.source)
        for (const auto& [name, path] : filesNamedIn(*lesson.source))
            paths.push_back(path);
    return paths;
}

void saveLesson(const Lesson& lesson, const std::filesystem::path& path) {
    if (isAnyOf(path, inputFilesOf(lesson)))
        throw WriteError(path, "that is a step's own log, node map or program");
    const std::string text = lessonText(lesson, path.parent_path());
    saveTomlFile(path, text, [&] { parseLesson(text, path.string()); });
}

} // namespace toroscope
