#include "core/base/files.h"
#include "core/base/text.h"
#include "core/lesson/lesson_file.h"
#include "core/scenario/input_files.h"
#include "core/scenario/scenario_file.h"

#include <fmt/format.h>

namespace toroscope {
namespace {

/// Text of several lines stays so, for whoever goes on to edit the file.
std::string lessonString(std::string_view text) {
    std::string written;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            written += {'\\', letter};
        } else if (letter != '\n' && (static_cast<unsigned char>(letter) < ' ' || letter == 0x7F)) {
            written += fmt::format("\\u{:04X}", static_cast<int>(letter));
        } else {
            written += letter;
        }
    }
    return text.find('\n') == std::string_view::npos ? '"' + written + '"'
                                                     : "\"\"\"\n" + written + R"(""")";
}

std::string lessonLine(std::string_view key, std::string_view text) {
    return trimmed(text).empty() ? "" : fmt::format("{} = {}\n", key, lessonString(text));
}

std::string lessonList(std::string_view key, std::vector<std::string> items) {
    for (std::string& item : items)
        item = lessonString(item);
    return items.empty() ? "" : fmt::format("{} = [{}]\n", key, fmt::join(items, ", "));
}

std::string conditionList(std::string_view key, const std::vector<Passage>& conditions) {
    std::vector<std::string> items;
    items.reserve(conditions.size());
    for (const Passage& condition : conditions)
        items.push_back(condition.source);
    return lessonList(key, std::move(items));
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

/// A scenario file's text, moved under `path`. It has each value on one line, so a line that begins
/// with a bracket is a table's heading.
std::string sceneTables(const std::string& path, const Study& study,
                        const std::filesystem::path& folder) {
    std::string text = "\n[" + path + "]\n";
    const std::string scenario = studyText(study, folder);
    for (const std::string_view line : splitAtAny(scenario, "\n")) {
        const auto name = line.find_first_not_of('[');
        text += name == 0
                    ? fmt::format("{}\n", line)
                    : fmt::format("\n{}{}.{}\n", line.substr(0, name), path, line.substr(name));
    }
    return text;
}

} // namespace

std::string lessonText(const Lesson& lesson, const std::filesystem::path& folder) {
    std::string text = fmt::format("format = {}\n", kLessonFormat) +
                       lessonLine("lesson", lesson.id) + lessonLine("title", lesson.title) +
                       lessonLine("summary", lesson.summary);
    for (const LessonStep& step : lesson.steps) {
        text += "\n[[step]]\n" + lessonLine("id", step.id) + lessonLine("title", step.title) +
                lessonList("show", step.extras) + lessonLine("text", step.text.source);
        if (step.question) text += questionTable(*step.question);
        text += sceneTables("step.scene", step.scene, folder);
        if (step.reveal) text += sceneTables("step.reveal.scene", *step.reveal, folder);
    }
    return text;
}

void saveLesson(const Lesson& lesson, const std::filesystem::path& path) {
    for (const LessonStep& step : lesson.steps)
        for (const Study* study : {&step.scene, &step.outcome()})
            if (isAnyOf(path, inputFilesOf(*study)))
                throw WriteError(path, "that is a step's own log, node map or program");
    const std::string text = lessonText(lesson, path.parent_path());
    try {
        parseLesson(text, path.string());
    } catch (const InputError& error) {
        throw InputError({path.string()},
                         "cannot be saved, since it would not open again: " + error.cause());
    }
    writeAtomically(path, text);
}

} // namespace toroscope
