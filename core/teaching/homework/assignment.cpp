#include "core/teaching/homework/assignment.h"

#include "core/base/text.h"
#include "core/scenario/toml_values.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/lesson_file.h"
#include "core/teaching/lesson/packed_files.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

namespace assignment_toml {

constexpr std::size_t kMostTasks = 100;
constexpr std::size_t kMostBytes = 60U << 20;

double weight(std::string_view key, const toml::node& node) {
    const auto number = parseNumber(tomlScalarText(key, node));
    if (!number || *number < 0 || *number > kHeaviestTask)
        throw InputError(fmt::format("{} must be a number from 0 to {}", key, kHeaviestTask));
    return *number;
}

const PuzzleLevel* level(std::string_view key, const toml::node& node) {
    return &puzzleLevelNamed(tomlScalarText(key, node));
}

Lesson builtIn(const std::string& id, std::optional<std::string> edition) {
    std::vector<Lesson> lessons = builtInLessons();
    Lesson lesson = std::move(lessons[indexOfName("lesson", id, lessons, &Lesson::id)]);
    if (edition && *edition != std::to_string(lesson.edition))
        throw InputError(fmt::format("this Toroscope has edition {} of {}, not {}", lesson.edition,
                                     inQuotes(id), printable(*edition)));
    return lesson;
}

Lesson lesson(const TomlSection& task, const std::string& id) {
    auto text = task.find("text", tomlScalarText);
    if (!text) {
        task.allowOnly({"lesson", "weight", "edition", "text"});
        return blaming(task.originOf("lesson"),
                       [&] { return builtIn(id, task.find("edition", tomlScalarText)); });
    }
    task.allowOnly({"lesson", "weight", "text", "file"});
    const auto files = std::make_shared<PackedFiles>();
    for (const TomlSection& file : task.tables("file")) {
        file.allowOnly({"name", "text"});
        blaming(file.origin(), [&] {
            files->add(file.require("name", tomlScalarText), file.require("text", tomlScalarText));
        });
    }
    const Origin origin = task.originOf("text");
    Lesson read = parseLesson(LessonSource{.text = std::move(*text),
                                           .displayName = origin.source,
                                           .linesBefore = origin.line,
                                           .packed = files});
    if (read.id != id)
        throw InputError(task.originOf("lesson"),
                         "the text below is of the lesson " + inQuotes(read.id));
    return read;
}

AssignmentTask task(const TomlSection& section) {
    section.allowOnly({"lesson", "puzzle", "weight", "edition", "text", "file"});
    const auto id = section.find("lesson", tomlScalarText);
    AssignmentTask read{.puzzle = section.find("puzzle", level).value_or(nullptr),
                        .weight = section.find("weight", weight).value_or(1)};
    if (id.has_value() == (read.puzzle != nullptr))
        throw InputError(section.origin(), "a task needs either a lesson or a puzzle");
    if (!id) {
        section.allowOnly({"puzzle", "weight"});
        return read;
    }
    read.lesson = lesson(section, *id);
    if (read.lesson->questions() == 0 && read.weight > 0)
        throw InputError(section.origin(),
                         inQuotes(read.title()) + " asks no question, so its weight must be 0");
    return read;
}

/// Line for line, and with no escapes where it needs none.
std::string block(const std::string& text) {
    const bool isPlain = text.find("'''") == std::string::npos && text.ends_with('\n') &&
                         std::ranges::none_of(text, [](unsigned char c) {
                             return (c < ' ' && c != '\n' && c != '\t') || c == '\x7F';
                         });
    return isPlain ? "'''\n" + text + "'''" : asTomlProse(text);
}

std::string lessonLines(const Lesson& lesson) {
    const LessonSource source =
        lesson.source ? *lesson.source : LessonSource{lessonText(lesson, {}), lesson.id};
    std::string text = tomlLine("text", block(source.text));
    for (const auto& [name, path] : filesNamedIn(source))
        text += "\n[[task.file]]\n" + tomlLine("name", asTomlString(name)) +
                tomlLine("text", block(readTomlFile(path, "an assignment")));
    return text;
}

} // namespace assignment_toml

} // namespace

bool holdsAssignment(const std::filesystem::path& path) {
    return firstKeyOf(path, {"student", "[[answer]]", "[[step]]", "[[task]]"}) == "[[task]]" ||
           (firstKeyOf(path, {"assignment"}) && !firstKeyOf(path, {"student"}));
}

Assignment openAssignment(const std::filesystem::path& path) {
    return parseAssignment(readTomlFile(path, "an assignment"), path.string());
}

Assignment parseAssignment(std::string_view toml, const std::string& displayName) {
    const toml::table root = parseTomlText(toml, displayName);
    const TomlSection top(root, displayName);
    checkFormat(top, kAssignmentFormat);
    if (root.contains("student"))
        throw InputError(top.originOf("student"), "this is homework, not an assignment");
    if (!root.contains("assignment"))
        throw InputError({displayName, 1},
                         R"(an assignment begins with its id: assignment = "week-3")");
    top.allowOnly({"format", "assignment", "title", "task"});
    Assignment read{top.require("assignment", tomlScalarText)};
    blaming(top.originOf("assignment"), [&] { checkId("assignment", read.id); });
    read.title = top.find("title", tomlScalarText).value_or(read.id);
    const std::vector<TomlSection> tasks = top.tables("task");
    if (tasks.empty() || tasks.size() > assignment_toml::kMostTasks)
        throw InputError(
            top.originOf("assignment"),
            fmt::format("an assignment needs 1 to {} of [[task]]", assignment_toml::kMostTasks));
    for (const TomlSection& section : tasks) {
        AssignmentTask task = assignment_toml::task(section);
        if (std::ranges::count(read.tasks, task.name(), &AssignmentTask::name) > 0)
            throw InputError(section.origin(), "there is already a task " + inQuotes(task.name()));
        read.tasks.push_back(std::move(task));
    }
    return read;
}

void proveAssignment(const Assignment& assignment, const std::stop_token& stop) {
    for (const AssignmentTask& task : assignment.tasks)
        if (task.lesson) proveLesson(*task.lesson, stop);
}

std::string assignmentText(const Assignment& assignment) {
    std::string text = fmt::format("format = {}\n", kAssignmentFormat) +
                       tomlLine("assignment", asTomlString(assignment.id)) +
                       tomlLine("title", asTomlString(assignment.title));
    for (const AssignmentTask& task : assignment.tasks) {
        text += "\n[[task]]\n" +
                (task.lesson ? tomlLine("lesson", asTomlString(task.lesson->id))
                             : tomlLine("puzzle", asTomlString(task.puzzle->id))) +
                fmt::format("weight = {}\n", task.weight);
        if (task.lesson) text += assignment_toml::lessonLines(*task.lesson);
        if (text.size() > assignment_toml::kMostBytes)
            throw InputError("with the logs of its lessons, the assignment would be over 60 MB");
    }
    return text;
}

void saveAssignment(const Assignment& assignment, const std::filesystem::path& path) {
    const std::string text = assignmentText(assignment);
    saveTomlFile(path, text, [&] { parseAssignment(text, path.string()); });
}

} // namespace toroscope
